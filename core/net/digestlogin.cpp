#include "core/base/text.h"
#include "core/net/proxylogin.h"

#include <QCryptographicHash>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// RFC 7616, and RFC 2069 where the proxy names no qop.
class DigestLogin : public ProxyLogin
{
public:
    DigestLogin(ProxyServer proxy, const Endpoint &target, Challenge challenge)
        : m_proxy(std::move(proxy))
        , m_target(target.text().toLatin1())
        , m_challenge(std::move(challenge))
    {
    }

    bool isPossible() const
    {
        const QByteArray qualities = parameter("qop").toLower().replace(" ", "");
        return !parameter("nonce").isEmpty() && (qualities.isEmpty() || qualities.split(',').contains("auth"))
            && QByteArrayList{"", "md5", "md5-sess", "sha-256", "sha-256-sess"}.contains(
                parameter("algorithm").toLower());
    }

    QString scheme() const override { return u"Digest"_s; }
    Job<QByteArray> *begin(QObject *owner) override { return Job<QByteArray>::finished(response(), owner); }

    // "stale" says that the password was right and only the nonce too old.
    QByteArray proceed(const QList<Challenge> &challenges) override
    {
        for (const Challenge &challenge : challenges) {
            if (challenge.parameters.value("stale").toLower() == "true"
                && challenge.parameters.value("algorithm") == parameter("algorithm")
                && !std::exchange(m_hasRenewed, true)) {
                m_challenge = challenge;
                return response();
            }
        }
        return {};
    }

private:
    QByteArray parameter(const char *name) const { return m_challenge.parameters.value(name); }

    QByteArray response() const
    {
        const QByteArray algorithm = parameter("algorithm").toLower();
        const auto digest = [&algorithm](const QByteArrayList &parts) {
            return QCryptographicHash::hash(parts.join(':'), algorithm.startsWith("sha") ? QCryptographicHash::Sha256
                                                                                         : QCryptographicHash::Md5)
                .toHex();
        };
        const auto quoted = [](const char *name, QByteArray value) {
            return QByteArray(name) + "=\""
                 + value.replace("\\", "\\\\").replace("\"", "\\\"").replace('\r', ' ').replace('\n', ' ') + '"';
        };
        const QByteArray nonce = parameter("nonce");
        const QByteArray ownNonce = randomToken();
        const bool hasQuality = !parameter("qop").isEmpty();
        QByteArray secret =
            digest({m_proxy.user.toUtf8(), parameter("realm"), m_proxy.password.value_or(QString()).toUtf8()});
        if (algorithm.endsWith("-sess"))
            secret = digest({secret, nonce, ownNonce});
        const QByteArray request = digest({"CONNECT", m_target});
        const QByteArray proof = hasQuality ? digest({secret, nonce, "00000001", ownNonce, "auth", request})
                                            : digest({secret, nonce, request});

        QByteArrayList fields{quoted("username", m_proxy.user.toUtf8()), quoted("realm", parameter("realm")),
                              quoted("nonce", nonce), quoted("uri", m_target), quoted("response", proof)};
        if (hasQuality)
            fields << "qop=auth"
                   << "nc=00000001";
        if (hasQuality || algorithm.endsWith("-sess"))
            fields << quoted("cnonce", ownNonce);
        if (!algorithm.isEmpty())
            fields << "algorithm=" + parameter("algorithm");
        if (m_challenge.parameters.contains("opaque"))
            fields << quoted("opaque", parameter("opaque"));
        return "Digest " + fields.join(", ");
    }

    ProxyServer m_proxy;
    QByteArray m_target;
    Challenge m_challenge;
    bool m_hasRenewed = false;
};

} // namespace

std::shared_ptr<ProxyLogin> digestLogin(const ProxyServer &proxy, const Endpoint &target, const Challenge &challenge)
{
    const auto login = std::make_shared<DigestLogin>(proxy, target, challenge);
    return login->isPossible() ? login : nullptr;
}

} // namespace Podhatch
