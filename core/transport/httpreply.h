#pragma once

#include "core/base/job.h"
#include "core/transport/transport.h"

class QNetworkReply;

namespace Podhatch {

class ConnectionWatch;

struct HttpResponse
{
    int status = 0;
    QByteArray body;
    std::optional<std::chrono::seconds> retryAfter;
    QStringList warnings = {}; // Printable.
    QUrl location = {};        // Of a redirect.

    bool isSuccess() const { return status / 100 == 2; }
};

// One HTTP exchange. Any status counts as an answer; the job fails only if no whole answer came.
// Redirects are followed on the same server alone, so credentials never reach another.
class HttpReply : public Job<HttpResponse>
{
public:
    static constexpr qsizetype maximumBody = qsizetype(512) << 20;

    HttpReply(std::shared_ptr<Transport> transport, HttpRequest request, QObject *owner);
    ~HttpReply() override;

    // Hands a successful body to `sink` as it arrives, instead of collecting it. The first piece may be empty.
    void streamTo(std::function<void(const QByteArray &)> sink) { m_sink = std::move(sink); }

private:
    void start();
    void stop();
    int status() const;
    void read();
    void ended();

    std::shared_ptr<Transport> m_transport;
    HttpRequest m_request;
    std::shared_ptr<Transport::Channel> m_channel;
    ConnectionWatch *m_watch = nullptr;
    QNetworkReply *m_reply = nullptr;
    bool m_wasSent = false;
    bool m_hasAnswered = false;
    std::function<void(const QByteArray &)> m_sink;
    QByteArray m_body;
};

} // namespace Podhatch
