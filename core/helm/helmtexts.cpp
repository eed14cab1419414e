#include "core/helm/helmtexts.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/config/yamlwriter.h"
#include "core/helm/concealer.h"

#include <QMap>
#include <QRegularExpression>
#include <QStringTokenizer>

using namespace Qt::StringLiterals;

namespace Podhatch::HelmTexts {

namespace {

constexpr qsizetype longestLine = 10'500; // The YAML that we write is folded below this.
constexpr qsizetype mostCharacters = qsizetype(4) << 20;
constexpr qsizetype longestDescription = 1500;

QString fitToShow(const QString &text)
{
    QString shown;
    qsizetype lines = 0;
    qsizetype leftOut = 0;
    for (QStringView line : QStringView(text).chopped(text.endsWith(u'\n') ? 1 : 0).tokenize(u'\n')) {
        if (++lines > mostLines || shown.size() > mostCharacters) {
            ++leftOut;
            continue;
        }
        if (line.endsWith(u'\r'))
            line.chop(1);
        shown += printable(bounded(line, longestLine).replace(u'\t', "    "_L1)) + u'\n';
    }
    if (leftOut > 0)
        shown += "# "_L1 + Tr::tr("Lines not shown: %L1").arg(leftOut);
    return text.isEmpty() ? text : shown;
}

QString yamlOf(const QJsonValue &value)
{
    return value == QJsonObject() ? QString() : QString::fromUtf8(toYaml(value, YamlUse::Editor));
}

// A part with nothing to hide stays as the chart wrote it. Any other is written anew, without its comments.
QString concealedPart(const HelmManifest::Part &part, const Concealer &concealer)
{
    QStringList documents;
    bool hides = false;
    for (const QJsonValue &document : part.documents) {
        const QJsonValue concealed = concealer.inObject(document);
        hides = hides || concealed != document;
        documents.append(yamlOf(concealed));
    }
    if (!hides && concealer.inText(part.text) == part.text)
        return part.text;
    const QString source = part.text.section(u'\n', 1, 1);
    return "---\n"_L1 + (source.startsWith("# Source: "_L1) ? QString(source + u'\n') : QString())
         + documents.join("---\n"_L1);
}

// A Secret's data reads as text, unless that would take the place of stringData that it has too.
QString revealedObject(const QJsonObject &object)
{
    return isSecret(object) && !object.contains(u"stringData") ? manifestText(object, Secrets::Shown) : yamlOf(object);
}

// Reading YAML is slow, and a list must not wait for all the objects of each release.
HelmRecord withOnlySecrets(HelmRecord record)
{
    static const QRegularExpression kind(uR"(\bSecret["']?\s*([,}#]|$))"_s, QRegularExpression::MultilineOption);
    record.manifest = record.manifest.split("\n---"_L1).filter(kind).join("\n---"_L1);
    record.hooks.removeIf([](const HelmRecord::Hook &hook) { return !hook.manifest.contains(kind); });
    return record;
}

} // namespace

QString values(const QJsonObject &values, Secrets secrets)
{
    return fitToShow(yamlOf(secrets == Secrets::Shown ? QJsonValue(values) : Concealer::whole(values)));
}

Result<QString> manifest(const HelmRecord &record, Secrets secrets)
{
    if (secrets == Secrets::Shown)
        return fitToShow(HelmManifest::textOf(record));
    const Result<HelmManifest> parsed = HelmManifest::of(record);
    if (!parsed)
        return Error(parsed.error().kind, parsed.error().message,
                     Tr::tr("So its secrets cannot be found and hidden. Show secret values to see it as it is."));
    Concealer concealer;
    concealer.learn(record, *parsed, Concealer::Reach::Passwords);
    QString text;
    for (const HelmManifest::Part &part : parsed->parts)
        text += concealedPart(part, concealer);
    return fitToShow(text.trimmed());
}

QString notes(const HelmRecord &record)
{
    return fitToShow(record.notes.trimmed().isEmpty() ? QString() : record.notes);
}

QString description(const HelmRecord &record, Secrets secrets)
{
    static const QRegularExpression stock(uR"(\A(|(Install|Upgrade|Uninstallation) complete|Rollback to \d+)\z)"_s);
    // The server quotes what it refuses, which may come from another revision, or be a whole object.
    static const QRegularExpression quoted(uR"re((?<=Invalid value: )"(?:[^"\\]|\\.)*+"?|\{(?:.*\}|.*))re"_s,
                                           QRegularExpression::DotMatchesEverythingOption);
    QString text = record.description.left(20 * longestDescription);
    if (secrets == Secrets::Masked && !text.contains(stock)) {
        const Result<HelmManifest> parsed = HelmManifest::of(withOnlySecrets(record));
        if (!parsed)
            return Concealer::mask.toString();
        Concealer concealer;
        concealer.learn(record, *parsed, Concealer::Reach::AllValues);
        const bool isCut = text.size() < record.description.size();
        text = concealer.inText(text);
        text.chop(isCut ? Concealer::longestPiece : 0); // What is left of a secret there cannot be recognised.
        text.replace(quoted, Concealer::mask.toString());
    }
    return printable(bounded(text.simplified(), longestDescription));
}

Result<QList<Change>> changes(const HelmRecord &before, const HelmRecord &after, Secrets secrets)
{
    const Result<HelmManifest> earlier = HelmManifest::of(before);
    const Result<HelmManifest> later = HelmManifest::of(after);
    if (!earlier || !later)
        return earlier ? later.error() : earlier.error();

    QList<Change> found;
    const auto compare = [&found](const QString &title, const QString &was, const QString &is) {
        if (const QList<DiffLine> lines = diffLines(was, is); !lines.isEmpty())
            found.append({title, lines});
    };
    const auto compareValues = [&](const QString &title, const QJsonObject &was, const QJsonObject &is) {
        if (secrets == Secrets::Shown)
            compare(title, yamlOf(was), yamlOf(is));
        else
            compare(title, yamlOf(Concealer::whole(was)), yamlOf(Concealer::whole(is, was)));
    };
    const auto chartOf = [](const HelmRecord &record) {
        return yamlOf(QJsonObject{{u"chart"_s, record.chart}, {u"appVersion"_s, record.appVersion}});
    };
    compare(Tr::tr("Chart"), chartOf(before), chartOf(after));
    compareValues(Tr::tr("Supplied values"), before.suppliedValues, after.suppliedValues);

    Concealer concealer;
    concealer.learn(before, *earlier, Concealer::Reach::Passwords);
    concealer.learn(after, *later, Concealer::Reach::Passwords);
    struct Pair
    {
        QString title;
        QJsonObject was;
        QJsonObject is;
    };
    QMap<QString, Pair> pairs;
    for (const HelmManifest *side : {&*earlier, &*later}) {
        QHash<QString, int> seen; // Hooks may share a name, or have one made for them.
        for (const HelmManifest::Object &object : side->objects) {
            Pair &pair = pairs[object.id() + u'\n' + QString::number(++seen[object.id()])];
            pair.title = object.hook ? Tr::tr("%1 (hook)").arg(object.title()) : object.title();
            (side == &*earlier ? pair.was : pair.is) = object.json;
        }
    }
    for (const auto &[title, was, is] : std::as_const(pairs)) {
        if (was == is)
            continue;
        QString verdict = Tr::tr("%1: changed");
        if (was.isEmpty() || is.isEmpty())
            verdict = was.isEmpty() ? Tr::tr("%1: added") : Tr::tr("%1: removed");
        if (secrets == Secrets::Shown)
            compare(verdict.arg(title), revealedObject(was), revealedObject(is));
        else
            compare(verdict.arg(title), yamlOf(concealer.inObject(was)), yamlOf(concealer.inObject(is, was)));
    }
    // Last, since a new chart changes many that nothing uses.
    compareValues(Tr::tr("The chart's defaults"), before.defaultValues, after.defaultValues);
    return found;
}

} // namespace Podhatch::HelmTexts
