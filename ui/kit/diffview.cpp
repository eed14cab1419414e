#include "ui/kit/diffview.h"

#include "core/base/boundedtext.h"
#include "ui/kit/theme.h"

#include <QSyntaxHighlighter>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Tone toneOfDiffMark(QChar mark)
{
    switch (mark.unicode()) {
    case u'+':
        return Tone::Good;
    case u'-':
    case u'✗':
        return Tone::Bad;
    case u'!':
        return Tone::Warning;
    case u'⋯':
        return Tone::Muted;
    default:
        return Tone::Text;
    }
}

QString verdictOnOutcome(const Proposal::Outcome &outcome, Proposal::Run run)
{
    const bool isDry = run == Proposal::Run::Dry;
    if (outcome.error)
        return DiffView::tr("refused");
    if (outcome.isUnchecked)
        return DiffView::tr("will be created; the server can check it only once its namespace or kind exists");
    if (outcome.isNew)
        return isDry ? DiffView::tr("will be created") : DiffView::tr("created");
    if (outcome.diff.isEmpty())
        return DiffView::tr("unchanged");
    return isDry ? DiffView::tr("will be changed") : DiffView::tr("changed");
}

void appendDiff(QStringList &lines, const QList<DiffLine> &diff)
{
    constexpr qsizetype mostLines = 20'000;
    const qsizetype room = std::max<qsizetype>(mostLines - lines.size(), 0);
    for (const DiffLine &line : diff.mid(0, room))
        lines << QStringView(u" -+⋯").at(int(line.kind)) + (u' ' + line.text);
    if (diff.size() > room)
        lines << u"⋯ "_s + DiffView::tr("Lines not shown: %L1").arg(diff.size() - room);
}

// Each line's first character says what it is.
class DiffColours : public QSyntaxHighlighter
{
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString &text) override
    {
        if (text.isEmpty() || text.front() == u' ')
            return;
        const QChar mark = text.front();
        const Tone tone = toneOfDiffMark(mark);
        QTextCharFormat format;
        format.setForeground(colourOf(tone));
        if (mark == u'+' || mark == u'-')
            format.setBackground(tintOf(tone));
        format.setFontWeight(tone == Tone::Text ? QFont::Bold : QFont::Normal);
        setFormat(0, int(text.size()), format);
    }
};

} // namespace

DiffView::DiffView(QWidget *parent)
    : QPlainTextEdit(parent)
    , m_colours(new DiffColours(document()))
{
    setObjectName("diffView");
    setAccessibleName(tr("Changes"));
    setFrameShape(NoFrame);
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setFont(fixedFont());
    document()->setDocumentMargin(4 * Metric::step);
}

void DiffView::showOutcomes(const QList<Proposal::Outcome> &outcomes, Proposal::Run run)
{
    QStringList lines;
    for (const Proposal::Outcome &outcome : outcomes) {
        lines << u"%1 %2: %3"_s.arg(headingMark, outcome.title, verdictOnOutcome(outcome, run));
        if (outcome.error)
            lines << u"✗ "_s + outcome.error->text();
        for (const QString &warning : outcome.warnings)
            lines << "! "_L1 + warning;
        appendDiff(lines, outcome.diff);
        lines << QString();
    }
    showLines(lines);
}

void DiffView::showParts(const QList<Part> &parts)
{
    QStringList lines;
    for (const Part &part : parts) {
        if (!lines.isEmpty())
            lines << QString();
        if (!part.title.isEmpty())
            lines << u"%1 %2"_s.arg(headingMark, part.title);
        appendDiff(lines, part.lines);
    }
    showLines(lines);
}

void DiffView::showLines(QStringList lines)
{
    for (QString &line : lines)
        line = bounded(line, 10'500); // The YAML's own lines are folded below this, so no change is hidden.
    setPlainText(lines.join(u'\n'));
}

void DiffView::changeEvent(QEvent *event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        m_colours->rehighlight();
}

} // namespace Podhatch
