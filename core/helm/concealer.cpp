#include "core/helm/concealer.h"

#include "core/base/tr.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QVariant>

#include <bit>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype shortestSecretPiece = 4;    // Anything shorter is found in every text by chance.
constexpr qsizetype shortestUnnamedSecret = 12; // Secrets also hold words like "postgres", which are all over a chart.

quint64 firstFourOf(QStringView text)
{
    return quint64(text[0].unicode()) << 48 | quint64(text[1].unicode()) << 32 | quint64(text[2].unicode()) << 16
         | text[3].unicode();
}

bool namesAPassword(const QString &key)
{
    static const QRegularExpression secret(
        uR"(pass|pwd|secret|token|credential|[a-z_-]key$|private|dsn|connection.?string|salt|licen[cs]e)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return key.contains(secret);
}

// "existingSecret" and "passwordFile" say where a secret is, and their values are worth seeing.
bool namesAPlace(const QString &key)
{
    static const QRegularExpression place(uR"(^existing|(name|ref|file|path|pullsecrets|topologykey)$)"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    return key.contains(place);
}

QString textOfLeaf(const QJsonValue &value)
{
    return value.isBool() ? QString() : value.toVariant().toString();
}

QStringList passwordsInUrls(const QString &text)
{
    static const QRegularExpression login(uR"(://[^\s:/@]*+:([^\s/@]++)@)"_s);
    QStringList passwords;
    for (const QRegularExpressionMatch &match : login.globalMatch(text))
        passwords.append(match.captured(1));
    return passwords;
}

// What a template may leave of a secret when it trims it, indents it or takes it apart.
QStringList partsOfSecret(const QString &text)
{
    QStringList parts = passwordsInUrls(text) << text << text.trimmed();
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        if (line.trimmed().size() >= shortestUnnamedSecret)
            parts.append(line.trimmed().toString());
    }
    parts.removeDuplicates();
    return parts;
}

// A copy in which `change` has replaced each member. It gets the key, the member, and the member's counterpart.
template<typename Change>
QJsonValue withMembersChanged(const QJsonValue &value, const QJsonValue &earlier, Change change)
{
    if (value.isArray()) {
        QJsonArray array;
        for (const QJsonValue item : value.toArray())
            array.append(change(QString(), item, earlier[array.size()]));
        return array;
    }
    const QJsonObject object = value.toObject();
    QJsonObject changed;
    for (auto entry = object.begin(); entry != object.end(); ++entry)
        changed.insert(entry.key(), change(entry.key(), QJsonValue(entry.value()), earlier[entry.key()]));
    return changed;
}

} // namespace

QJsonValue Concealer::whole(const QJsonValue &value, const QJsonValue &earlier)
{
    if (value.isObject() || value.isArray()) {
        return withMembersChanged(value, earlier, [](const QString &, const QJsonValue &member, const QJsonValue &was) {
            return whole(member, was);
        });
    }
    return earlier.isUndefined() || earlier == value ? mask.toString() : Tr::tr("%1 (changed)").arg(mask);
}

void Concealer::learn(const HelmRecord &record, const HelmManifest &manifest, Reach reach)
{
    learnValues(record.suppliedValues, false);
    learnValues(record.defaultValues, false);
    for (const HelmManifest::Object &object : manifest.objects) {
        if (object.kind == "Secret"_L1)
            learnSecret(object.json, reach);
    }
    if (reach == Reach::AllValues)
        learnEvery(record.suppliedValues);
}

void Concealer::learnValues(const QJsonValue &value, bool isSecret)
{
    if (value.isArray()) {
        for (const QJsonValue item : value.toArray())
            learnValues(item, isSecret);
    } else if (value.isObject()) {
        const QJsonObject object = value.toObject();
        // As in a list of variables: {name: DB_PASSWORD, value: …}
        const bool isNamedSecret = namesAPassword(object[u"name"].toString());
        for (auto entry = object.begin(); entry != object.end(); ++entry) {
            const QString key = entry.key();
            learnValues(entry.value(),
                        !namesAPlace(key) && (isSecret || namesAPassword(key) || (isNamedSecret && key == "value"_L1)));
        }
    } else if (const QString text = textOfLeaf(value); isSecret) {
        learnText(text);
    } else if (text.contains("://"_L1)) {
        for (const QString &password : passwordsInUrls(text))
            learnText(password);
    }
}

void Concealer::learnEvery(const QJsonValue &value)
{
    if (value.isObject()) {
        for (const QJsonValue member : value.toObject())
            learnEvery(member);
    } else if (value.isArray()) {
        for (const QJsonValue item : value.toArray())
            learnEvery(item);
    } else {
        learnText(textOfLeaf(value));
    }
}

void Concealer::learnSecret(const QJsonObject &secret, Reach reach)
{
    for (const QString &field : {u"data"_s, u"stringData"_s}) {
        const QJsonObject values = secret[field].toObject();
        for (auto entry = values.begin(); entry != values.end(); ++entry) {
            const QString stored = textOfLeaf(entry.value());
            const QString text =
                field == "data"_L1 ? QString::fromUtf8(QByteArray::fromBase64(stored.toLatin1())) : stored;
            if (reach == Reach::AllValues || namesAPassword(entry.key()) || text.size() >= shortestUnnamedSecret) {
                learnText(text);
                learnPieces(stored); // It may be binary, or a chart may have forgotten to encode it.
            }
        }
    }
}

// As it is, in base64, and as it reads between quotes.
void Concealer::learnText(const QString &text)
{
    for (const QString &part : partsOfSecret(text)) {
        if (part.size() < shortestSecretPiece)
            continue;
        learnPieces(part);
        learnPieces(QString::fromLatin1(part.toUtf8().toBase64()));
        const QByteArray quoted = QJsonDocument(QJsonArray{part}).toJson(QJsonDocument::Compact);
        learnPieces(QString::fromUtf8(quoted).sliced(2).chopped(2));
    }
}

void Concealer::learnPieces(const QString &text)
{
    const qsizetype length = std::min(text.size(), longestPiece);
    for (qsizetype start = 0; length >= shortestSecretPiece && start < text.size(); start += length) {
        const QString piece = text.sliced(std::min(start, text.size() - length), length);
        m_pieces.insert(piece);
        m_lengths[firstFourOf(piece)] |= 1U << length;
    }
}

QString Concealer::inText(const QString &text) const
{
    if (m_pieces.isEmpty())
        return text;
    QString concealed;
    qsizetype hiddenUntil = -1;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QStringView rest = QStringView(text).sliced(at);
        for (quint32 lengths = rest.size() < shortestSecretPiece ? 0 : m_lengths.value(firstFourOf(rest)); lengths != 0;
             lengths &= lengths - 1) {
            const int length = std::countr_zero(lengths);
            if (length > rest.size() || !m_pieces.contains(QString::fromRawData(rest.data(), length)))
                continue;
            if (at > hiddenUntil)
                concealed += mask;
            hiddenUntil = std::max(hiddenUntil, at + length);
        }
        if (at >= hiddenUntil)
            concealed += text[at];
    }
    return concealed;
}

QJsonValue Concealer::inObject(const QJsonValue &value, const QJsonValue &earlier) const
{
    if (!value.isObject() && !value.isArray()) {
        const QString text = textOfLeaf(value);
        const QString concealed = inText(text);
        if (concealed == text)
            return value;
        const bool hidesAChange = earlier != value && inText(textOfLeaf(earlier)) == concealed;
        return hidesAChange ? Tr::tr("%1 (changed)").arg(concealed) : concealed;
    }
    const bool isSecret = value[u"kind"] == "Secret"_L1;
    return withMembersChanged(value, earlier, [&](const QString &key, const QJsonValue &member, const QJsonValue &was) {
        if ((isSecret && (key == "data"_L1 || key == "stringData"_L1))
            || key == "kubectl.kubernetes.io/last-applied-configuration"_L1)
            return whole(member, was);
        // Every table shows these, and a mask in one would only tell that the password is that word.
        const bool isPublic = member.isString() && (key == "name"_L1 || key == "image"_L1 || key == "kind"_L1);
        return isPublic ? member : inObject(member, was);
    });
}

} // namespace Podhatch
