#include "ui/features/logs/logframe.h"

#include "ui/features/logs/logfinder.h"
#include "ui/features/logs/logpane.h"
#include "ui/features/logs/logstrip.h"
#include "ui/features/logs/logview.h"
#include "ui/kit/focus.h"
#include "ui/kit/toolrow.h"
#include "ui/views/problemnotice.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLineEdit>
#include <QToolButton>

namespace Podhatch {

LogFrame::LogFrame(Desk &desk, QWidget *parent)
    : QWidget(parent)
    , m_actions(new ActionSet(desk, Scope::Logs, this))
    , m_filter(filterField(tr("Filter lines"), "logFilter"))
    , m_pane(new LogPane(m_document, *m_filter, *m_actions))
    , m_banner(new ProblemNotice(desk, Notice::Form::Banner))
    , m_page(new ProblemNotice(desk, Notice::Form::Page))
    , m_status((new TextLabel({}, Tone::Muted))->elidedAtEnd())
    , m_times(m_actions->action("logs.times"))
    , m_pages(new PageStack)
    , m_find(new FindBar(FindBar::Step::Previous))
    , m_finder(new LogFinder(m_document, m_pane->view(), *m_find, this))
{
    m_banner->setObjectName("logBanner");
    m_page->setObjectName("logPage");
    m_status->setObjectName("logStatus");
    m_status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_status->setContentsMargins(0, 0, 8, 0);
    m_filter->setToolTip(
        plainToolTip(tr("Words, /regular expressions/, fields as in level>=warn status=500, and ! for the opposite")));
    m_filter->setMaximumWidth(360);
    m_pages->addWidget(m_page);
    m_pages->addWidget(m_pane);
    connect(m_find, &FindBar::closed, this, [this] { setFocus(); });
    leadToMatches(
        *m_filter, [this] { return m_pane->isVisible() && m_document.rowCount() > 0; }, [this] { setFocus(); });
}

LogFrame::~LogFrame()
{
    // They borrow the document.
    delete m_finder;
    delete m_pages;
}

void LogFrame::arrange(const QWidgetList &choosers, QWidget *below)
{
    auto *bar = new ToolRow;
    for (QWidget *chooser : choosers)
        bar->add(chooser);
    m_actions->addButtonsTo(*bar);
    bar->add(m_status, 1);
    bar->add(m_filter, 1);
    bar->add(toolButton(m_actions->action("logs.find"), "findButton"));
    bar->add(toolButton(m_actions->action("logs.save"), "saveButton"));

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    if (below)
        layout->addWidget(below);
    layout->addWidget(m_banner);
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_find);
    setFocusProxy(m_pages);
}

// The stack would hand the focus to the first control of its new page, which is not the lines.
void LogFrame::showLines(bool hasLines)
{
    const bool movesFocus = m_pages->isAncestorOf(window()->focusWidget()) && hasLines && m_pages->currentIndex() == 0;
    m_pages->setCurrentIndex(hasLines ? 1 : 0);
    if (movesFocus)
        m_pane->setFocus();
}

QStringList LogFrame::counts() const
{
    const LogBuffer &buffer = m_document.buffer();
    const qint64 count = buffer.end() - buffer.first();
    QStringList parts;
    if (m_document.isNarrowed())
        parts << tr("%L1 of %L2 lines").arg(m_document.rowCount()).arg(count);
    else
        parts << countOfLines(count);
    if (buffer.first() > 0)
        parts << tr("%L1 older ones dropped").arg(buffer.first());
    return parts;
}

void LogFrame::goToError(bool backwards)
{
    m_finder->goToError(backwards);
}

void LogFrame::chooseFile()
{
    auto *dialog = new QFileDialog(this, tr("Save the log"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(nameToSave().replace(u'/', u'_'));
    connect(dialog, &QFileDialog::fileSelected, this, &LogFrame::saveAs);
    dialog->open();
}

void LogFrame::saveAs(const QString &path)
{
    m_document.save(path, this)->then([this, path](const Result<Done> &saved) {
        m_banner->present(saved ? "passed" : "failed", saved ? Tone::Good : Tone::Bad, {},
                          saved ? tr("Saved as %1.").arg(path) : saved.error().message);
        m_banner->addDismissButton();
    });
}

} // namespace Podhatch
