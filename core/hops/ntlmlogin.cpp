#include "core/base/text.h"
#include "core/hops/proxylogin.h"

#include <QDateTime>
#include <QMessageAuthenticationCode>
#include <QStringEncoder>
#include <QtEndian>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Unicode, request target, NTLM, always sign, extended session security.
constexpr quint32 ntlmFlags = 0x00088205;

template<typename T>
QByteArray littleEndian(T value)
{
    QByteArray bytes(sizeof value, Qt::Uninitialized);
    qToLittleEndian(value, bytes.data());
    return bytes;
}

// Whatever lies outside the message reads as zero.
qsizetype numberAt(const QByteArray &message, qsizetype at, qsizetype size)
{
    return qFromLittleEndian<quint32>(message.mid(at, size).leftJustified(4, '\0').constData());
}

QByteArray ntlmMessage(quint32 type)
{
    return QByteArray("NTLMSSP\0", 8) + littleEndian(type);
}

// NTLMv2 as [MS-NLMP] 3.3.2 has it. The older, breakable responses are never sent.
class NtlmLogin : public ProxyLogin
{
public:
    explicit NtlmLogin(ProxyServer proxy)
        : m_proxy(std::move(proxy))
    {
    }

    QString scheme() const override { return u"NTLM"_s; }

    Job<QByteArray> *begin(QObject *owner) override
    {
        return Job<QByteArray>::finished(header(ntlmMessage(1) + littleEndian(ntlmFlags) + QByteArray(16, '\0')),
                                         owner);
    }

    QByteArray proceed(const QList<Challenge> &challenges) override
    {
        for (const Challenge &challenge : challenges) {
            const QByteArray message = QByteArray::fromBase64(challenge.token);
            if (message.size() >= 32 && message.startsWith(ntlmMessage(2)) && !std::exchange(m_hasAnswered, true))
                return header(answerTo(message));
        }
        return {};
    }

private:
    static QByteArray header(const QByteArray &message) { return "NTLM " + message.toBase64(); }

    static QByteArray timeIn(const QByteArray &facts)
    {
        for (qsizetype at = 0; numberAt(facts, at, 2) != 0; at += 4 + numberAt(facts, at + 2, 2)) {
            if (numberAt(facts, at, 2) == 7 && at + 12 <= facts.size())
                return facts.sliced(at + 4, 8);
        }
        return littleEndian((QDateTime::currentMSecsSinceEpoch() + 11'644'473'600'000)
                            * 10'000); // From 1601, in 100 ns.
    }

    QByteArray answerTo(const QByteArray &challenge) const
    {
        const auto wide = [](const QString &text) {
            return QByteArray(QStringEncoder(QStringEncoder::Utf16LE).encode(text));
        };
        const auto sign = [](const QByteArray &key, const QByteArray &bytes) {
            return QMessageAuthenticationCode::hash(bytes, key, QCryptographicHash::Md5);
        };
        const QString user = m_proxy.user.section(u'\\', -1).left(1000);
        const QString domain = m_proxy.user.section(u'\\', 0, -2).left(m_proxy.user.contains(u'\\') ? 1000 : 0);
        const QByteArray key =
            sign(QCryptographicHash::hash(wide(m_proxy.password.value_or(QString())), QCryptographicHash::Md4),
                 wide(user.toUpper() + domain));

        const QByteArray facts = challenge.mid(numberAt(challenge, 44, 4), numberAt(challenge, 40, 2));
        const QByteArray blob = QByteArray::fromHex("0101000000000000") + timeIn(facts)
                              + QByteArray::fromHex(randomToken(8)) + QByteArray(4, '\0') + facts + QByteArray(4, '\0');
        const bool isWide = (numberAt(challenge, 20, 4) & 1) != 0;
        const auto text = [&](const QString &name) { return isWide ? wide(name) : name.toLatin1(); };

        QByteArray message = ntlmMessage(3);
        QByteArray payload;
        // The LM response, the NT response, the domain, the user, the workstation and the session key.
        for (const QByteArray &field :
             {QByteArray(24, '\0'), QByteArray(sign(key, challenge.sliced(24, 8) + blob) + blob), text(domain),
              text(user), QByteArray(), QByteArray()}) {
            message += littleEndian(quint16(field.size())).repeated(2) + littleEndian(quint32(64 + payload.size()));
            payload += field;
        }
        return message + littleEndian(quint32(isWide ? ntlmFlags : ntlmFlags ^ 3)) + payload;
    }

    ProxyServer m_proxy;
    bool m_hasAnswered = false;
};

} // namespace

std::shared_ptr<ProxyLogin> ntlmLogin(const ProxyServer &proxy)
{
    return std::make_shared<NtlmLogin>(proxy);
}

} // namespace Podhatch
