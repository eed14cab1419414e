#include "core/base/text.h"
#include "core/hops/proxylogin.h"

#include <openssl/evp.h>

#include <array>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

struct DigestAlgorithm
{
    QByteArrayView name;
    const EVP_MD *(*hash)();
};

// Strongest first. Qt has no SHA-512/256, which is not a shortened SHA-512.
constexpr std::array<DigestAlgorithm, 3> digestAlgorithms{
    {{"sha-512-256", EVP_sha512_256}, {"sha-256", EVP_sha256}, {"md5", EVP_md5}}};

// Without "-sess".
QByteArray hashNameOf(const Challenge &challenge)
{
    const QByteArray name = challenge.parameters.value("algorithm", "md5").toLower();
    return name.endsWith("-sess") ? name.chopped(5) : name;
}

// RFC 7616, and RFC 2069 where the proxy names no qop.
class DigestLogin : public ProxyLogin
{
public:
    DigestLogin(ProxyServer proxy, const Endpoint &target, Challenge challenge, const EVP_MD *hash)
        : m_proxy(std::move(proxy))
        , m_target(target.text().toLatin1())
        , m_challenge(std::move(challenge))
        , m_hash(hash)
    {
    }

    bool isPossible() const
    {
        return !parameter("nonce").isEmpty() && (parameter("qop").isEmpty() || !quality().isEmpty());
    }

    QString scheme() const override { return u"Digest"_s; }
    Job<QByteArray> *begin(QObject *owner) override { return Job<QByteArray>::finished(response(), owner); }

    // "stale" says that the password was right and only the nonce too old.
    QByteArray proceed(const QList<Challenge> &challenges) override
    {
        for (const Challenge &challenge : challenges) {
            if (challenge.parameters.value("stale").toLower() == "true"
                && hashNameOf(challenge) == hashNameOf(m_challenge) && !std::exchange(m_hasRenewed, true)) {
                m_challenge = challenge;
                return response();
            }
        }
        return {};
    }

private:
    QByteArray parameter(const char *name) const { return m_challenge.parameters.value(name); }

    // A CONNECT has no body, so "auth-int" protects no more than "auth", and is for proxies that insist.
    QByteArray quality() const
    {
        const QByteArrayList offered = parameter("qop").toLower().replace(" ", "").split(',');
        if (offered.contains("auth"))
            return "auth";
        return offered.contains("auth-int") ? "auth-int" : "";
    }

    QByteArray digest(const QByteArrayList &parts) const
    {
        const QByteArray text = parts.join(':');
        std::array<unsigned char, EVP_MAX_MD_SIZE> sum{};
        unsigned size = 0;
        EVP_Digest(text.constData(), size_t(text.size()), sum.data(), &size, m_hash, nullptr);
        return QByteArrayView(sum.data(), size).toByteArray().toHex();
    }

    QByteArray response() const
    {
        const QByteArray algorithm = parameter("algorithm").toLower();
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
        const QByteArray request =
            quality() == "auth-int" ? digest({"CONNECT", m_target, digest({})}) : digest({"CONNECT", m_target});
        const QByteArray proof = hasQuality ? digest({secret, nonce, "00000001", ownNonce, quality(), request})
                                            : digest({secret, nonce, request});

        const bool hidesUser = parameter("userhash").toLower() == "true";
        const QByteArray user = hidesUser ? digest({m_proxy.user.toUtf8(), parameter("realm")}) : m_proxy.user.toUtf8();
        QByteArrayList fields{quoted("username", user), quoted("realm", parameter("realm")), quoted("nonce", nonce),
                              quoted("uri", m_target), quoted("response", proof)};
        if (hasQuality)
            fields << "qop=" + quality() << "nc=00000001";
        if (hasQuality || algorithm.endsWith("-sess"))
            fields << quoted("cnonce", ownNonce);
        if (!algorithm.isEmpty())
            fields << "algorithm=" + parameter("algorithm");
        if (m_challenge.parameters.contains("opaque"))
            fields << quoted("opaque", parameter("opaque"));
        if (hidesUser)
            fields << "userhash=true";
        return "Digest " + fields.join(", ");
    }

    ProxyServer m_proxy;
    QByteArray m_target;
    Challenge m_challenge;
    const EVP_MD *m_hash;
    bool m_hasRenewed = false;
};

} // namespace

std::shared_ptr<ProxyLogin> digestLogin(const ProxyServer &proxy, const Endpoint &target,
                                        const QList<Challenge> &challenges)
{
    for (const DigestAlgorithm &algorithm : digestAlgorithms) {
        for (const Challenge &challenge : challenges) {
            if (challenge.scheme.toLower() != "digest"_L1 || hashNameOf(challenge) != algorithm.name)
                continue;
            if (const auto login = std::make_shared<DigestLogin>(proxy, target, challenge, algorithm.hash());
                login->isPossible())
                return login;
        }
    }
    return nullptr;
}

} // namespace Podhatch
