#include "core/filetools/textscanner.h"

#include "core/base/text.h"

namespace Podhatch {

static constexpr qsizetype excerptBefore = 40;
static constexpr qsizetype excerptAfter = 160;

TextScanner::TextScanner(const QString &text, Qt::CaseSensitivity sensitivity)
    : m_matcher(text, sensitivity)
    , m_length(text.size())
{
}

void TextScanner::feed(QByteArrayView bytes)
{
    if (m_hasFound)
        return;
    const QString decoded = m_decoder.decode(bytes);
    m_window += decoded;
    const qsizetype at = m_matcher.indexIn(m_window);
    const qsizetype passed = at >= 0 ? at : std::max<qsizetype>(m_window.size() - m_length - excerptBefore - 1, 0);
    m_line += QStringView(m_window).first(passed).count(u'\n');
    if (at < 0) {
        m_window.remove(0, passed);
        return;
    }

    m_hasFound = true;
    const qsizetype lineStart = m_window.lastIndexOf(u'\n', at) + 1;
    const qsizetype lineEnd = m_window.indexOf(u'\n', at);
    const qsizetype start = std::max(lineStart, at - excerptBefore);
    const qsizetype end = std::min(lineEnd < 0 ? m_window.size() : lineEnd, at + m_length + excerptAfter);
    const QString around = m_window.mid(start, end - start);
    if (!around.contains(QChar(QChar::Null)))
        m_excerpt = (start > lineStart ? QStringLiteral("…") : QString()) + printable(around.simplified());
}

} // namespace Podhatch
