#include "core/hops/proxylogin.h"

#include <QMultiMap>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

class BasicLogin : public ProxyLogin
{
public:
    explicit BasicLogin(const ProxyServer &proxy)
        : m_login(proxy.user + u':' + proxy.password.value_or(QString()))
    {
    }

    QString scheme() const override { return u"Basic"_s; }
    Job<QByteArray> *begin(QObject *owner) override
    {
        return Job<QByteArray>::finished(QByteArray("Basic " + m_login.toUtf8().toBase64()), owner);
    }

private:
    QString m_login;
};

} // namespace

// Commas part both challenges and parameters. An item starts a challenge if no "=" follows its first word.
QList<Challenge> Challenge::parse(const QByteArrayList &headerValues)
{
    static const QRegularExpression item(uR"((?:[^,"]++|"(?:[^"\\]++|\\.)*+"?)++)"_s);
    static const QRegularExpression start(uR"(\A([\w\-]{1,32}+)(?![\w\-]|\s*+=)\s*+(?:([\w\-.~+/]++=*+)\z)?)"_s);
    static const QRegularExpression escape(uR"(\\(.))"_s);
    QList<Challenge> challenges;
    for (const auto &found : item.globalMatch(QString::fromLatin1(headerValues.join(',')))) {
        QString text = found.captured().trimmed();
        if (const QRegularExpressionMatch scheme = start.match(text); scheme.hasMatch()) {
            if (challenges.size() == 20)
                break;
            challenges.append({scheme.captured(1), scheme.captured(2).toLatin1()});
            text = text.sliced(scheme.capturedEnd());
        }
        QString value = text.section(u'=', 1).trimmed();
        if (value.startsWith(u'"'))
            value = value.mid(1, value.size() - 2).replace(escape, uR"(\1)"_s);
        if (!challenges.isEmpty() && text.contains(u'='))
            challenges.last().parameters.insert(text.section(u'=', 0, 0).trimmed().toLower().toLatin1(),
                                                value.toLatin1());
    }
    return challenges;
}

std::shared_ptr<ProxyLogin> ProxyLogin::basic(const ProxyServer &proxy)
{
    return std::make_shared<BasicLogin>(proxy);
}

QList<std::shared_ptr<ProxyLogin>> ProxyLogin::candidates(const QList<Challenge> &challenges, const ProxyServer &proxy,
                                                          const Endpoint &target)
{
    QMultiMap<int, std::shared_ptr<ProxyLogin>> byRank;
    for (const Challenge &challenge : challenges) {
        const QString scheme = challenge.scheme.toLower();
        if (scheme == "negotiate"_L1)
            byRank.replace(0, negotiateLogin(proxy));
        else if (scheme == "ntlm"_L1)
            byRank.replace(1, ntlmLogin(proxy));
        else if (scheme == "basic"_L1)
            byRank.replace(3, basic(proxy));
    }
    if (const std::shared_ptr<ProxyLogin> digest = digestLogin(proxy, target, challenges))
        byRank.replace(2, digest);
    return byRank.values();
}

} // namespace Podhatch
