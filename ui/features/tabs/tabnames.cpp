#include "ui/features/tabs/tabnames.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr QChar ellipsis = u'…';

// Kubernetes makes both the hash and a pod's own ending from these characters.
QString withoutHash(QString name)
{
    static const QRegularExpression hash(
        u"(?<=-)[bcdfghj-np-tv-xz24-9]{8,10}-(?=[bcdfghj-np-tv-xz24-9]{5}(?![a-z0-9-]))"_s);
    return name.replace(hash, QString(ellipsis));
}

bool partsWords(QChar character)
{
    return QStringView(u"-_./ ·…").contains(character);
}

qsizetype startOfWordAt(const QString &name, qsizetype at)
{
    while (at > 0 && !partsWords(name[at - 1]))
        --at;
    return at;
}

qsizetype endOfWordAt(const QString &name, qsizetype at)
{
    while (at < name.size() && !partsWords(name[at]))
        ++at;
    return at;
}

// Where the name parts from the one that shares most of its start.
qsizetype firstDifference(const QString &name, const QStringList &others)
{
    qsizetype shared = 0;
    for (const QString &other : others) {
        if (other != name)
            shared = std::max<qsizetype>(shared, std::ranges::mismatch(name, other).in1 - name.begin());
    }
    shared = std::min(shared, name.size() - 1);
    while (shared + 1 < name.size() && partsWords(name[shared]))
        ++shared;
    return name[shared].isLowSurrogate() && shared > 0 ? shared - 1 : shared;
}

// The longest start of `text`, of at least `least` characters, that fits before `ending`. Null if there is none.
QString longestStart(const QString &text, qsizetype least, const QString &ending,
                     const std::function<bool(const QString &)> &fits)
{
    for (qsizetype size = text.size(); size >= std::max<qsizetype>(least, 1); --size) {
        if (text[size - 1].isHighSurrogate() || text[size - 1] == ellipsis
            || (text[size - 1] == u'-' && ending == ellipsis))
            continue;
        if (QString tried = text.left(size) + ending; fits(tried))
            return tried;
    }
    return {};
}

} // namespace

QStringList tellingNames(const QList<TabNames> &tabs)
{
    QStringList names;
    for (const TabNames &tab : tabs) {
        const auto differsIn = [&](QString TabNames::*part) {
            return std::ranges::any_of(tabs, [&](const TabNames &other) {
                return other.tool == tab.tool && other.brief == tab.brief && other.*part != tab.*part;
            });
        };
        const bool needsHash = std::ranges::any_of(tabs, [&tab](const TabNames &other) {
            return other.brief != tab.brief && withoutHash(other.brief) == withoutHash(tab.brief);
        });
        const QString name = differsIn(&TabNames::full) ? tab.full : tab.brief;
        QStringList parts{needsHash ? name : withoutHash(name)};
        if (differsIn(&TabNames::namespaceName))
            parts.append(tab.namespaceName);
        if (differsIn(&TabNames::context))
            parts.append(tab.context);
        parts.removeAll(QString());
        names.append(parts.join(u" · "_s));
    }
    return names;
}

QString shortenedName(const QString &name, const QStringList &others, const std::function<bool(const QString &)> &fits)
{
    if (name.isEmpty() || fits(name))
        return name;
    const qsizetype difference = firstDifference(name, others);
    const qsizetype start = startOfWordAt(name, difference);
    const qsizetype end = endOfWordAt(name, difference);
    const QString word = name.sliced(start, end - start);
    const QString cut = end < name.size() ? QString(ellipsis) : QString();
    const qsizetype lastWord = startOfWordAt(name, name.size() - 1);

    // A start of the name, then an ending, from the best to the worst.
    struct Form
    {
        QString text;
        qsizetype least;
        QString ending;
    };
    QList<Form> forms;
    if (start == 0) {
        forms = {{name.left(lastWord), end, ellipsis + name.sliced(lastWord)},
                 {name.left(name.indexOf(ellipsis)), std::max(difference + 1, end), ellipsis},
                 {word, word.size(), {}},
                 {name, difference + 1, ellipsis}};
    } else {
        forms = {{name.left(start), endOfWordAt(name, 0), ellipsis + name.sliced(start)},
                 {name.left(start), 1, ellipsis + word + cut},
                 {ellipsis + word, word.size() + 1, {}},
                 {word, word.size(), {}},
                 {word, difference - start + 1, ellipsis}};
    }
    // Of a word that is too long, the part from the difference on.
    const QString rest = name.sliced(difference, end - difference);
    forms.append({name.left(difference), 1, ellipsis + rest});
    forms.append({difference > 0 ? QString(ellipsis + rest) : rest, 1, {}});
    for (const Form &form : std::as_const(forms)) {
        if (QString found = longestStart(form.text, form.least, form.ending, fits); !found.isNull())
            return found;
    }
    return ellipsis;
}

} // namespace Podhatch
