#include "ui/features/files/findtab.h"

#include "core/files/filepath.h"
#include "ui/features/files/filepane.h"
#include "ui/features/files/filestab.h"
#include "ui/features/files/hitlist.h"
#include "ui/kit/focus.h"
#include "ui/kit/painting.h"
#include "ui/kit/toolrow.h"
#include "ui/views/problemnotice.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QShortcut>
#include <QTabWidget>

namespace Podhatch {

namespace {

// In whichever window its tab is.
void bringPaneForward(FilePane &pane)
{
    for (QWidget *inner = &pane; inner->parentWidget(); inner = inner->parentWidget()) {
        if (auto *tabs = qobject_cast<QTabWidget *>(inner->parentWidget()->parentWidget());
            tabs && tabs->indexOf(inner) >= 0) {
            tabs->show();
            tabs->setCurrentWidget(inner);
            break;
        }
    }
    pane.window()->raise();
    pane.activateWindow();
    pane.setFocus();
}

} // namespace

FindTab::FindTab(Desk &desk, FilePane &pane)
    : m_desk(desk)
    , m_pane(&pane)
    , m_system(pane.system())
    , m_folder(pane.folder())
    , m_actions(new ActionSet(desk, CommandList{commands()}, this))
    , m_name(new QLineEdit)
    , m_text(new QLineEdit)
    , m_case(new QCheckBox(tr("Match case")))
    , m_button(new QPushButton(tr("Find")))
    , m_status((new TextLabel({}, Tone::Muted))->elidedAtEnd())
    , m_pages(new PageStack)
    , m_page(new ProblemNotice(desk, Notice::Form::Page))
    , m_list(new HitList)
    , m_problem(new ProblemNotice(desk, Notice::Form::Banner))
    , m_gaps(new Notice(Notice::Form::Banner))
{
    setObjectName("findTab");
    m_page->setObjectName("findPage");
    m_problem->setObjectName("findProblem");
    m_gaps->setObjectName("findGaps");
    connectList();
    m_pages->addWidget(m_page);
    m_pages->addWidget(m_list);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(buildBar());
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_problem);
    layout->addWidget(m_gaps);
    setFocusProxy(m_name);

    for (const ProblemNotice *notice : {m_page, m_problem})
        connect(notice, &ProblemNotice::retryRequested, this, &FindTab::start);
    m_page->present("search", Tone::Muted, tr("Find files in %1").arg(FilePath::display(m_folder)),
                    tr("Give part of a name, a text that the files hold, or both. Then press Enter."));
    m_actions->update({});
}

QWidget *FindTab::buildBar()
{
    m_name->setObjectName("findName");
    m_name->setAccessibleName(tr("Name"));
    m_name->setPlaceholderText(tr("Name, such as *.log"));
    m_text->setObjectName("findText");
    m_text->setAccessibleName(tr("Text in the file"));
    m_text->setPlaceholderText(tr("Text in the file"));
    m_case->setObjectName("findCase");
    m_button->setObjectName("findFilesButton");
    m_button->setMinimumWidth(18 * Metric::step);
    makePrimary(*m_button);
    m_status->setObjectName("findStatus");
    m_status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto *bar = new ToolRow;
    for (QLineEdit *field : {m_name, m_text}) {
        field->setMaxLength(1000);
        field->setMaximumWidth(70 * Metric::step);
        bar->add(field, 1);
        connect(field, &QLineEdit::returnPressed, this, &FindTab::start);
    }
    bar->add(m_case);
    bar->add(m_button);
    bar->add(m_status, 1);
    const auto stop = [this] {
        if (m_search)
            finish(Worker::cancelledError());
    };
    connect(m_button, &QPushButton::clicked, this, [this, stop] { m_search ? stop() : start(); });
    new QShortcut(Qt::Key_Escape, this, this, stop, Qt::WidgetWithChildrenShortcut);
    return bar;
}

void FindTab::connectList()
{
    auto *menu = new QMenu(this);
    menu->setObjectName("findMenu");
    m_actions->addTo(*menu);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_list, &QWidget::customContextMenuRequested, menu,
            [this, menu](QPoint at) { menu->popup(m_list->viewport()->mapToGlobal(at)); });
    connect(m_list, &QTreeWidget::itemActivated, this, &FindTab::showInPane);
    connect(m_list, &QTreeWidget::currentItemChanged, m_actions, [list = m_list, actions = m_actions] {
        const FileEntry *entry = list->currentEntry();
        Needs met = needsMetBy(entry ? 1 : 0);
        met.setFlag(Need::File, entry && !entry->opensAsFolder());
        actions->update(met);
    });
}

Subject FindTab::subject() const
{
    return Subject::of(m_system, m_folder);
}

void FindTab::start()
{
    const FocusKeeper keeper(*this);
    delete m_search;
    m_news = {};
    m_list->startOver(!m_text->text().isEmpty());
    m_problem->hide();
    m_gaps->hide();
    m_page->present("waiting", Tone::Muted, tr("Searching…"));
    m_pages->setCurrentWidget(m_page);
    m_button->setText(tr("Stop"));
    setFocusProxy(m_name);
    const FileQuery query{m_folder, m_name->text(), m_text->text(),
                          m_case->isChecked() ? Qt::CaseSensitive : Qt::CaseInsensitive};
    const auto listener = [this](const SearchNews &news) { take(news); };
    m_search = searchFiles(m_system, query, listener, this)->then([this](const Result<SearchEnd> &end) {
        m_search.clear();
        finish(end);
    });
    showStatus(tr("searching"));
}

void FindTab::take(const SearchNews &news)
{
    m_news = news;
    m_list->add(news.hits);
    if (!news.hits.isEmpty())
        m_pages->setCurrentWidget(m_list);
    showStatus(news.setback.isEmpty() ? tr("searching") : tr("waiting"));
    m_status->setToolTip(news.setback.isEmpty() ? QString() : plainToolTip(news.setback));
}

// "Nothing was found" is said only of a search that saw everything.
void FindTab::finish(const Result<SearchEnd> &end)
{
    delete m_search;
    m_button->setText(tr("Find"));
    const bool isStopped = !end && end.error().kind == Error::Kind::Cancelled;
    const bool hasRows = m_list->topLevelItemCount() > 0;
    const bool isComplete = end && *end == SearchEnd::Complete;
    showStatus(isComplete ? tr("done") : tr("stopped"));
    if (!end && !isStopped)
        (hasRows ? m_problem : m_page)->presentError(end.error(), m_system->cluster(), subject().containers.value(0));
    else if (isStopped)
        m_page->present("stop", Tone::Muted, tr("Stopped before anything was found"));
    else if (!isComplete)
        m_problem->present("info", Tone::Warning, {},
                           tr("The search stopped at %L1 results. Narrow it to see others.").arg(FileQuery::mostHits));
    else
        m_page->present("search", Tone::Muted,
                        m_news.gaps.count == 0 ? tr("No file matches") : tr("No match in what could be examined"));
    if (m_news.gaps.count == 0)
        return;
    m_gaps->present("warning", Tone::Warning, {},
                    m_news.gaps.count == 1 ? m_news.gaps.reasons.first()
                                           : tr("%L1 entries could not be examined.").arg(m_news.gaps.count));
    if (m_news.gaps.count > 1)
        makePrimary(*m_gaps->addButton(tr("Show which"), "gapsButton", [this] { showGaps(); }), false);
}

// Down leads from a field to the results.
void FindTab::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Down && m_list->isVisible())
        m_list->setFocus();
    else
        QWidget::keyPressEvent(event);
}

void FindTab::showStatus(const QString &state)
{
    m_status->setText(tr("%L1 found among %L2 · %3").arg(m_list->topLevelItemCount()).arg(m_news.examined).arg(state));
}

void FindTab::showGaps()
{
    auto *dialog = new QDialog(this);
    dialog->setObjectName("gapsDialog");
    dialog->setWindowTitle(tr("Not examined"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto *reasons = new QPlainTextEdit(m_news.gaps.text(Gaps::mostReasons));
    reasons->setObjectName("gapsText");
    reasons->setAccessibleName(dialog->windowTitle());
    reasons->setReadOnly(true);
    reasons->setTabChangesFocus(true);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto *layout = new QVBoxLayout(dialog);
    layout->addWidget(reasons);
    layout->addWidget(buttons);
    dialog->resize(160 * Metric::step, 90 * Metric::step);
    dialog->open();
}

QByteArray FindTab::currentPath() const
{
    const FileEntry *entry = m_list->currentEntry();
    return entry ? entry->name : QByteArray();
}

void FindTab::showInPane()
{
    const QByteArray path = currentPath();
    if (path.isEmpty())
        return;
    setFocusProxy(m_list); // The user who comes back wants the next result.
    if (m_pane && m_pane->system()->isSameAs(*m_system)) {
        bringPaneForward(*m_pane);
    } else {
        auto *tab = new FilesTab(m_desk, m_system);
        m_pane = &tab->containerPane();
        m_desk.openTab(tab, "folder", tab->windowTitle(), m_system->longTitle());
    }
    m_pane->showEntry(path);
}

} // namespace Podhatch
