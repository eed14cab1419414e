#include "core/config/context.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString compactJson(const QJsonArray &values)
{
    return QString::fromUtf8(QJsonDocument(values).toJson(QJsonDocument::Compact));
}

QString commandLine(const ExecConfig &exec)
{
    static const QRegularExpression needsQuotes(uR"(^$|[\s"'])"_s);
    QStringList words = QStringList{exec.command} + exec.arguments;
    for (QString &word : words) {
        if (word.contains(needsQuotes))
            word = u'"' + word.replace(u'"', "\\\""_L1) + u'"';
    }
    return words.join(u' ');
}

QStringList filesRead(const Context &context)
{
    QStringList files{context.cluster.authority.file, context.user.token.file, context.user.certificate.file,
                      context.user.key.file};
    if (context.user.oidc)
        files.append(context.user.oidc->authority.file);
    files.removeAll(QString());
    return files;
}

} // namespace

QString ContextId::key() const
{
    return compactJson({file, name, server});
}

size_t qHash(const ContextId &id, size_t seed)
{
    return qHashMulti(seed, id.file, id.name, id.server);
}

QList<std::pair<QString, QString>> Context::effects() const
{
    QList<std::pair<QString, QString>> effects{{Tr::tr("Connects to"), id.server}};
    if (cluster.insecure)
        effects.append({Tr::tr("Server certificate"), Tr::tr("not checked")});
    if (!cluster.proxyUrl.isEmpty())
        effects.append({Tr::tr("Through the proxy"), cluster.proxyUrl.section(u'@', -1)});
    if (user.oidc)
        effects.append({Tr::tr("Logs in at"), user.oidc->issuer.toString(QUrl::RemoveUserInfo)});
    if (user.exec) {
        effects.append({Tr::tr("Runs"), commandLine(*user.exec)});
        for (const auto &[name, value] : user.exec->environment)
            effects.append({Tr::tr("With the variable"), name + u'=' + value});
    }
    for (const QString &file : filesRead(*this))
        effects.append({Tr::tr("Reads"), file});
    for (auto &effect : effects)
        effect.second = printable(effect.second);
    return effects;
}

QString Context::fingerprint() const
{
    QJsonArray facts{id.server, cluster.insecure, cluster.proxyUrl.section(u'@', -1),
                     user.oidc ? user.oidc->issuer.toString() : QString(),
                     QJsonArray::fromStringList(filesRead(*this))};
    if (user.exec) {
        facts.append(QJsonArray::fromStringList(QStringList{user.exec->command} + user.exec->arguments));
        for (const auto &[name, value] : user.exec->environment)
            facts.append(QJsonArray{name, value});
    }
    return QString::fromLatin1(
        QCryptographicHash::hash(compactJson(facts).toUtf8(), QCryptographicHash::Sha256).toHex());
}

} // namespace Podhatch
