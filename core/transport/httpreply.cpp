#include "core/transport/httpreply.h"

#include "core/base/log.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/transport/connectionwatch.h"
#include "core/transport/relay.h"

#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QRegularExpression>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

HttpReply::HttpReply(std::shared_ptr<Transport> transport, HttpRequest request, QObject *owner)
    : Job(owner)
    , m_transport(std::move(transport))
    , m_request(std::move(request))
{
    start();
    connect(m_transport.get(), &Transport::channelJammed, this, [this](const QByteArray &tag) {
        // Over HTTP/1.1 a change may be leaving at this moment, and must not be sent twice.
        const bool mayRestart = m_request.method == "GET" || m_channel->isHttp2 || !m_channel->hasCheckedName;
        if (tag == m_channel->tag && !m_wasSent && !isFinished() && mayRestart) {
            stop();
            start();
        }
    });
}

HttpReply::~HttpReply()
{
    // When a request that waits for a handshake is cancelled, Qt 6.4 forgets the others that wait with it.
    // A request whose dial has failed is such a one, because the relay reports that before Qt does.
    const bool strandsOthers = !m_wasSent && !m_reply->isFinished() && !m_channel->isHttp2 && m_channel->load > 1
                            && m_reply->url().scheme() == "https"_L1;
    m_transport->disconnect(this);
    stop();
    if (strandsOthers)
        m_transport->abandon(m_channel);
}

void HttpReply::start()
{
    m_channel = m_transport->freeChannel();
    m_watch = new ConnectionWatch(*m_transport, *m_transport->m_front, m_channel->tag, m_request.patience, this);
    QNetworkRequest prepared = m_transport->prepare(m_request);
    prepared.setAttribute(QNetworkRequest::RedirectPolicyAttribute, m_request.returnsRedirects
                                                                        ? QNetworkRequest::ManualRedirectPolicy
                                                                        : QNetworkRequest::SameOriginRedirectPolicy);
    prepared.setMaximumRedirectsAllowed(10);
    for (const auto automatism :
         {QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::CookieSaveControlAttribute,
          QNetworkRequest::AuthenticationReuseAttribute}) {
        prepared.setAttribute(automatism, QNetworkRequest::Manual);
    }
    prepared.setDecompressedSafetyCheckThreshold(-1); // Lists compress very well; maximumBody is the guard.
    if (m_transport->isBridged())
        prepared.setRawHeader("Connection", "close");

    ++m_channel->load;
    m_reply = m_request.method == "GET"
                ? m_channel->manager->get(prepared)
                : m_channel->manager->sendCustomRequest(prepared, m_request.method, m_request.body);

    // After the server's GOAWAY, Qt 6.4 sends no further request on that connection, and says nothing.
    QTimer::singleShot(500, m_watch, [this] {
        if (m_channel->isHttp2 && !m_wasSent && !isFinished())
            QMetaObject::invokeMethod(
                this, [this, jammed = m_channel] { m_transport->abandon(jammed); }, Qt::QueuedConnection);
    });
    connect(m_watch, &ConnectionWatch::failed, this, [this](const Error &error) { finish(error); });
    // Qt would go on sending requests into a connection that has died without closing.
    connect(m_watch, &ConnectionWatch::connectionUnusable, this, [this](const Error &error) {
        m_channel->silence = error;
        m_transport->m_channels.removeOne(m_channel);
        m_transport->m_front->closeTunnels(m_channel->tag);
    });
    connect(m_reply, &QNetworkReply::sslErrors, this, [this](const QList<QSslError> &errors) {
        if (m_watch->checkCertificate(errors, m_reply->sslConfiguration().peerCertificateChain()))
            m_reply->ignoreSslErrors(errors); // Without the list, Qt would ignore anything when it reconnects.
    });
    connect(m_reply, &QNetworkReply::encrypted, this, [this] {
        const QSslCertificate certificate = m_reply->sslConfiguration().peerCertificate();
        qCInfo(Log::tls).noquote().nospace()
            << "The certificate of " << m_transport->peer().address << ": " << describe(certificate);
        m_channel->hasCheckedName = m_watch->checkName(certificate);
    });
    connect(m_reply, &QNetworkReply::requestSent, this, [this] {
        m_wasSent = true;
        m_watch->heard();
    });
    connect(m_reply, &QNetworkReply::metaDataChanged, this, [this] { read(); });
    connect(m_reply, &QNetworkReply::readyRead, this, [this] { read(); });
    connect(m_reply, &QNetworkReply::finished, this, [this] { ended(); });
}

void HttpReply::stop()
{
    delete m_watch;
    --m_channel->load;
    // Qt tells only a waiting request that a handshake has ended. One that ends unseen must not be used.
    if (!m_channel->hasCheckedName && !m_wasSent)
        m_transport->m_channels.removeOne(m_channel);
    m_reply->disconnect(this);
    delete m_reply;
}

int HttpReply::status() const
{
    return m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

void HttpReply::read()
{
    if (isFinished() || status() == 0)
        return;
    // Qt may have opened this connection as a spare, and told nobody of its handshake.
    const QSslCertificate peer =
        std::exchange(m_hasAnswered, true) ? QSslCertificate() : m_reply->sslConfiguration().peerCertificate();
    if (!peer.isNull() && !m_watch->checkName(peer))
        return;
    m_wasSent = true;
    m_watch->heard();
    if (m_reply->attribute(QNetworkRequest::Http2WasUsedAttribute).toBool()) {
        m_channel->isHttp2 = true;
        if (status() == 401 || status() == 407) // A GOAWAY follows these.
            m_transport->abandon(m_channel);
    }
    do {
        const QByteArray piece = m_reply->read(std::min(m_reply->bytesAvailable(), qint64(1) << 20));
        if (m_sink && status() / 100 == 2)
            m_sink(piece);
        else
            m_body += piece;
        if (m_body.size() > maximumBody)
            finish(Error(Error::Kind::Rejected,
                         Tr::tr("The server's answer is larger than the limit of %1 MiB.").arg(maximumBody >> 20)));
        if (piece.isEmpty())
            break;
    } while (!isFinished() && m_reply->bytesAvailable() > 0);
}

void HttpReply::ended()
{
    if (m_reply->isOpen())
        read();
    m_watch->suspend();
    if (status() / 100 == 3) {
        const QUrl target = m_reply->url().resolved(QUrl::fromEncoded(m_reply->rawHeader("Location")));
        if (m_request.returnsRedirects) {
            finish(HttpResponse{.status = status(), .location = m_reply->hasRawHeader("Location") ? target : QUrl()});
            return;
        }
        finish(Error(Error::Kind::Rejected,
                     Tr::tr("The server redirected the request to %1, and Podhatch does not take credentials there.")
                         .arg(printable(target.toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery
                                                        | QUrl::RemoveFragment))),
                     Tr::tr("It may be a login page. If it is the cluster's new address, put it in the kubeconfig.")));
    } else if (status() >= 400 || (status() != 0 && m_reply->error() == QNetworkReply::NoError)) {
        HttpResponse response{status(), std::move(m_body), {}};
        bool isNumber = false;
        if (const int seconds = m_reply->rawHeader("Retry-After").toInt(&isNumber); isNumber && seconds >= 0)
            response.retryAfter = std::chrono::seconds(seconds);
        static const QRegularExpression warning(uR"re(299 \S+ "((?:[^"\\]|\\.)*+)")re"_s);
        static const QRegularExpression escape(uR"(\\(.))"_s);
        for (const auto &match : warning.globalMatch(QString::fromUtf8(m_reply->rawHeader("Warning"))))
            response.warnings.append(printable(match.captured(1).replace(escape, uR"(\1)"_s)));
        finish(std::move(response));
    } else {
        finish(m_channel->silence.value_or(
            m_watch->explain(m_reply->errorString(), m_reply->error() == QNetworkReply::SslHandshakeFailedError)));
    }
}

} // namespace Podhatch
