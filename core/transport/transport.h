#pragma once

#include "core/hops/finding.h"
#include "core/hops/tls.h"
#include "core/route/route.h"

#include <QNetworkRequest>

#include <memory>

class QNetworkAccessManager;
class QTcpSocket;

namespace Podhatch {

class HttpReply;
class Duplex;
class Relay;

using Headers = QList<std::pair<QByteArray, QByteArray>>;

struct HttpRequest
{
    QByteArray method = "GET";
    QByteArray target; // The encoded path and query, without the server's own path.
    Headers headers;
    QByteArray body;
    std::chrono::seconds patience{}; // How long the server may be silent, if longer than usual.
    bool returnsRedirects = false;   // As answers, instead of following or refusing them.
};

// The only code that opens connections: HTTP, WebSockets and raw TLS to one server, over one route,
// with one set of TLS settings. It lives on the I/O thread, for as long as anything that it handed out.
class Transport : public QObject, public std::enable_shared_from_this<Transport>
{
    Q_OBJECT

public:
    struct Options
    {
        // Chooses the route, which may mean trying which proxy answers, and reads the CA files. So it blocks.
        static Result<Options> load(const QUrl &server, const RoutePolicy &policy, const Material &authority);

        QUrl server;
        Route route;
        TlsSettings tls;
        Headers headers; // Sent with every request. A name may repeat.

        bool operator==(const Options &) const = default;
    };

    static std::shared_ptr<Transport> create(const Options &options);
    const Options &options() const { return m_options; }
    TlsPeer peer() const;

    HttpReply *send(const HttpRequest &request, QObject *owner);
    Duplex *openWebSocket(const HttpRequest &request, const QStringList &protocols, QObject *owner);
    Duplex *openSpdy(const HttpRequest &request, const QString &protocol, QObject *owner);
    // A connection to the server, encrypted if it is https, and the job's child until adopted.
    Job<QTcpSocket *> *openSocket(const FindingObserver &observer, QObject *owner);

signals:
    void channelJammed(const QByteArray &tag); // Requests still waiting on it must move to another.

private:
    friend class ConnectionWatch;
    friend class HttpReply;
    friend class WebSocket;

    struct Channel
    {
        QNetworkAccessManager *manager = nullptr;
        QByteArray tag;
        int load = 0;
        bool isHttp2 = false;
        bool hasCheckedName = false;
        std::optional<Error> silence = {}; // Why we closed it, which all its requests report.
    };

    explicit Transport(Options options);
    QByteArray newTag() { return QByteArray::number(++m_lastTag); }
    bool isBridged() const { return m_front != m_relay; }
    QNetworkRequest prepare(const HttpRequest &request) const;
    std::shared_ptr<Channel> freeChannel();
    void abandon(const std::shared_ptr<Channel> &channel);

    Options m_options;
    QSslConfiguration m_tls;
    Relay *m_relay;
    Relay *m_front; // What Qt's classes connect to.
    QList<std::shared_ptr<Channel>> m_channels;
    QHash<QByteArray, FindingObserver> m_observers;
    quint64 m_lastTag = 0;
};

} // namespace Podhatch
