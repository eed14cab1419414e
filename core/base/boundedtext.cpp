#include "core/base/boundedtext.h"

#include <QList>
#include <QTextBoundaryFinder>

#include <algorithm>

namespace Podhatch {

namespace {

constexpr qsizetype longestWord = 320;    // A namespace, a slash and a name of the usual limit.
constexpr qsizetype longestUnbroken = 80; // It fits a line, and is copied as it is.
constexpr qsizetype betweenBreaks = 10;
constexpr QChar zeroWidthSpace(0x200b);

struct Span
{
    qsizetype start;
    qsizetype end;
};

// The same place or the one before it, whichever is not inside a surrogate pair.
qsizetype wholeUpTo(QStringView text, qsizetype at)
{
    return at > 0 && at < text.size() && text[at].isLowSurrogate() ? at - 1 : at;
}

QList<Span> excessIn(QStringView text)
{
    if (std::ranges::all_of(text, [](QChar each) { return each.unicode() < 0x300; }))
        return {};
    QList<Span> excess;
    QTextBoundaryFinder characters(QTextBoundaryFinder::Grapheme, text);
    for (qsizetype start = 0, end = 0; (end = characters.toNextBoundary()) > 0; start = end) {
        if (end - start > longestCharacter)
            excess.append({wholeUpTo(text, start + longestCharacter), end});
    }
    return excess;
}

QString withoutExcess(QStringView text)
{
    QString kept;
    qsizetype from = 0;
    for (const Span &span : excessIn(text)) {
        kept.append(text.sliced(from, span.start - from)).append(u'…');
        from = span.end;
    }
    return kept.append(text.sliced(from));
}

QString withoutMiddle(QStringView text, qsizetype most)
{
    if (text.size() <= most)
        return text.toString();
    // One unit is for the ellipsis, and one in case the tail starts earlier to keep a pair whole.
    const qsizetype tail = std::max<qsizetype>(most / 4 - 2, 0);
    return text.first(wholeUpTo(text, most - tail - 2)).toString() + u'…'
         + text.sliced(wholeUpTo(text, text.size() - tail)).toString();
}

QString withBreaks(QStringView word)
{
    if (word.size() <= longestUnbroken)
        return word.toString();
    QString broken;
    QTextBoundaryFinder characters(QTextBoundaryFinder::Grapheme, word);
    qsizetype count = 0;
    for (qsizetype start = 0, end = 0; (end = characters.toNextBoundary()) > 0; start = end) {
        broken.append(word.sliced(start, end - start));
        if (++count % betweenBreaks == 0)
            broken.append(zeroWidthSpace);
    }
    return broken;
}

template<typename Change>
QString withEachWord(QStringView text, Change change)
{
    QString changed;
    for (qsizetype start = 0, at = 0; at <= text.size(); ++at) {
        if (at < text.size() && text[at] != u' ' && text[at] != u'\n')
            continue;
        changed.append(change(text.sliced(start, at - start))).append(text.mid(at, 1));
        start = at + 1;
    }
    return changed;
}

} // namespace

QString bounded(QStringView text, qsizetype most)
{
    // The first cut keeps the work small, however long the text.
    return withoutMiddle(withoutExcess(withoutMiddle(text, 16 * most)), most);
}

QString boundedProse(QStringView text, qsizetype most)
{
    const QString shortened =
        withEachWord(withoutMiddle(text, 256 * most), [](QStringView word) { return bounded(word, longestWord); });
    return withEachWord(withoutMiddle(shortened, most), withBreaks);
}

QString withExcessAccentsMasked(QString text)
{
    for (const Span &span : excessIn(text))
        std::fill(text.begin() + span.start, text.begin() + span.end, u'·');
    return text;
}

bool hasExcessAccents(QStringView text)
{
    return !excessIn(text).isEmpty();
}

} // namespace Podhatch
