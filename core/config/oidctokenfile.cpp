#include "core/config/oidctokenfile.h"

#include "core/base/textfile.h"
#include "core/base/tr.h"
#include "core/config/yamlnode.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QThread>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

YamlNode providerConfig(const TextFile &file, const QString &user)
{
    if (const Result<YamlNode> root = YamlNode::parse(file.utf8())) {
        for (const YamlNode &entry : (*root)[u"users"].items()) {
            if (entry[u"name"].text() == user)
                return entry[u"user"][u"auth-provider"][u"config"];
        }
    }
    return {};
}

OidcTokens tokensIn(const TextFile &file, const QString &user)
{
    const YamlNode config = providerConfig(file, user);
    return {config[u"id-token"].text(), config[u"refresh-token"].text()};
}

// Where a node starts in the file's own text, whose line ends may be two characters long.
qsizetype positionOf(const YamlNode &node, const TextFile &file)
{
    qsizetype position = 0;
    for (qsizetype left = QString::fromUtf8(file.utf8().left(node.offset())).size(); left > 0; --left)
        position += QStringView(file.text).mid(position).startsWith(u"\r\n") ? 2 : 1;
    return position;
}

QString quoted(const QString &text)
{
    return QString::fromUtf8(QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact)).sliced(1).chopped(1);
}

void setField(TextFile &file, const QString &user, const QString &field, const QString &value)
{
    const YamlNode config = providerConfig(file, user);
    if (config[field].text() == value)
        return;

    if (const YamlNode key = config.key(field); !key.isNull()) {
        static const QRegularExpression filled(
            uR"([^:]*:(\s*(?:[|>][-+]?\s+)?(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\s,}]+)))"_s);
        static const QRegularExpression empty(uR"([^:]*:([ \t]*(?:""|''|~|null)?))"_s);
        const auto match = (config[field].text().isEmpty() ? empty : filled)
                               .match(file.text, positionOf(key, file), QRegularExpression::NormalMatch,
                                      QRegularExpression::AnchorAtOffsetMatchOption);
        if (match.hasMatch())
            file.text.replace(match.capturedStart(1), match.capturedLength(1), u' ' + quoted(value));
        return;
    }

    // A new field goes in front of one that is sure to exist, in the same style.
    const qsizetype at = positionOf(config.key(u"refresh-token"), file);
    static const QRegularExpression lineStart(uR"((\r\n|\r|\n) *\z)"_s);
    const QString before = file.text.left(at);
    const bool inBraces = config.offset() != config.keys().value(0).offset()
                       && before.sliced(std::min(positionOf(config, file), at)).contains(u'{');
    const QString indent = lineStart.match(before).captured();
    if (inBraces)
        file.text.insert(at, quoted(field) + ": "_L1 + quoted(value) + u',' + (indent.isEmpty() ? u" "_s : indent));
    else
        file.text.insert(at, field + ": "_L1 + quoted(value) + indent);
}

} // namespace

OidcTokenFile::~OidcTokenFile()
{
    if (m_locked)
        QFile::remove(m_path + ".lock"_L1);
}

Result<OidcTokens> OidcTokenFile::read() const
{
    const Result<TextFile> file = TextFile::read(m_path);
    if (!file)
        return file.error();
    return tokensIn(*file, m_user);
}

Result<Done> OidcTokenFile::lock()
{
    QFile lockFile(m_path + ".lock"_L1);
    for (int attempt = 1; !lockFile.open(QIODevice::WriteOnly | QIODevice::NewOnly); ++attempt) {
        if (attempt == 60 && lockFile.exists()) {
            return Error(Error::Kind::Login,
                         Tr::tr("The OIDC token cannot be refreshed while %1 exists.").arg(lockFile.fileName()),
                         Tr::tr("If no other program is changing the kubeconfig, remove that file."));
        }
        if (attempt >= 2 && (attempt >= 60 || !QFileInfo(QFileInfo(m_path).path()).isWritable()))
            return Error(Error::Kind::Login,
                         Tr::tr("The OIDC token cannot be refreshed, because %1 cannot be created: %2.")
                             .arg(lockFile.fileName(), lockFile.errorString()));
        QThread::msleep(50);
    }
    m_locked.emplace();
    if (!QFileInfo(m_path).isWritable())
        return Error(
            Error::Kind::Login,
            Tr::tr("The OIDC token cannot be refreshed, because %1 is read-only and the new token would be lost.")
                .arg(m_path));
    if (const Result<QByteArray> trial = edited({u"trial-id"_s, u"trial-refresh"_s}); !trial)
        return trial.error();
    return Done();
}

Result<Done> OidcTokenFile::write(const OidcTokens &tokens) const
{
    const Result<QByteArray> content = edited(tokens);
    if (!content)
        return content.error();
    return writeAtomically(m_path, *content);
}

Result<QByteArray> OidcTokenFile::edited(const OidcTokens &tokens) const
{
    Result<TextFile> file = TextFile::readExactly(m_path);
    if (!file)
        return file.error();
    setField(*file, m_user, u"id-token"_s, tokens.idToken);
    setField(*file, m_user, u"refresh-token"_s, tokens.refreshToken);
    if (tokensIn(*file, m_user) != tokens) {
        return Error(Error::Kind::Login,
                     Tr::tr("The OIDC tokens in %1 are written in a form that cannot be updated in place.").arg(m_path),
                     Tr::tr("Write id-token and refresh-token each on one line."));
    }
    return file->encoded();
}

} // namespace Podhatch
