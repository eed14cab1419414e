#include "ui/features/files/filepane.h"

#include "core/containerfiles/containerfilesystem.h"
#include "core/files/filepath.h"
#include "ui/features/files/fileactions.h"
#include "ui/features/files/panebar.h"
#include "ui/features/files/panewatch.h"
#include "ui/kit/focus.h"
#include "ui/views/debugoffer.h"
#include "ui/views/offers/leasebar.h"
#include "ui/views/problemnotice.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QScrollBar>
#include <QShortcut>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

FilePane::FilePane(Desk &desk, QWidget *parent)
    : QWidget(parent)
    , m_desk(desk)
    , m_model(new FileListModel(this))
    , m_view(new FileView(*m_model))
    , m_commands(new ActionSet(desk, Scope::Files, this, [this](const Command &) { return subject(); }))
    , m_bar(new PaneBar(desk, *m_commands, this))
    , m_lease(new LeaseBar(desk))
    , m_problem(new ProblemNotice(desk, Notice::Form::Banner))
    , m_prompt(new Notice(Notice::Form::Banner))
    , m_filter(new QLineEdit)
    , m_summary((new TextLabel({}, Tone::Muted))->elidedAtEnd())
    , m_space((new TextLabel({}, Tone::Muted))->elidedAtEnd())
{
    m_problem->setObjectName("paneProblem");
    m_prompt->setObjectName("panePrompt");
    m_actions = new FileActions(*this, desk, *m_commands);
    for (const ActionSet::Button &wanted : m_commands->buttons()) {
        QToolButton *button = toolButton(wanted.action, wanted.name);
        button->setToolButtonStyle(wanted.isLabelled ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
        m_bar->addButton(button);
    }
    m_bar->addButton(menuButton("more", tr("More actions"), "moreButton", m_actions->menu()));
    setFocusProxy(m_view);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_bar);
    layout->addWidget(m_lease);
    layout->addWidget(m_view, 1);
    // Below the rows, which then stay where they are.
    layout->addWidget(m_problem);
    layout->addWidget(m_prompt);
    layout->addLayout(buildFooter());

    connect(m_bar, &PaneBar::systemChosen, this, [this](const FileSystemPtr &chosen) { showSystem(chosen); });
    connect(m_bar, &PaneBar::folderChosen, this, &FilePane::browse);
    connect(m_lease, &LeaseBar::termsChanged, this, [this] {
        m_browser->hangUp();
        browse(folder().isEmpty() ? m_wanted : folder());
    });
    connect(m_lease, &LeaseBar::statusChanged, this, [this] { m_view->setPlaceholder(reasonForNoRows()); });
    for (const auto signal : {&ProblemNotice::retryRequested, &ProblemNotice::worthRetrying})
        connect(m_problem, signal, this, [this] { browse(m_wanted); });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &FilePane::updateSummary);
    connect(m_model, &QAbstractItemModel::modelAboutToBeReset, this, &FilePane::rememberSelection);
    connect(m_model, &QAbstractItemModel::modelReset, this, [this] {
        m_view->selectNames(std::exchange(m_selected, {}), m_current);
        updateSummary();
    });
    connect(m_model, &FileListModel::dropped, this, [this](const FileSelection &files, const QByteArray &target) {
        m_desk.files().copy(files, system(), target);
    });
    connect(&desk.files(), &FileDesk::worthRefreshing, this, [this](const FileSystemPtr &changed) {
        if (!changed->isSameAs(*system()))
            return;
        m_model->forgetFolderSizes();
        delete m_looking;
        lookAgain();
    });
}

FilePane::~FilePane()
{
    m_view->selectionModel()->disconnect();
    m_model->disconnect(this);
}

QLayout *FilePane::buildFooter()
{
    m_summary->setObjectName("paneSummary");
    m_space->setObjectName("freeSpace");
    m_filter->setObjectName("fileFilter");
    m_filter->setPlaceholderText(tr("Filter"));
    m_filter->setAccessibleName(tr("Filter files"));
    m_filter->setClearButtonEnabled(true);
    m_filter->setFixedWidth(120);
    m_filter->addAction(icon("search", Tone::Muted), QLineEdit::LeadingPosition);
    new QShortcut(
        Qt::Key_Escape, m_filter, this,
        [this] {
            m_filter->clear();
            m_view->setFocus();
        },
        Qt::WidgetShortcut);
    connect(m_filter, &QLineEdit::textChanged, m_model, &FileListModel::setFilter);
    leadToMatches(
        *m_filter, [this] { return m_model->rowCount() > 0; },
        [this] {
            m_view->setFocus();
            m_view->setCurrentIndex(m_model->index(0, 0));
        });

    auto *footer = new QHBoxLayout;
    footer->setContentsMargins(2 * Metric::step, Metric::step, 2 * Metric::step, Metric::step);
    footer->setSpacing(3 * Metric::step);
    footer->addWidget(m_summary, 1);
    footer->addWidget(m_space);
    footer->addWidget(m_filter);
    return footer;
}

void FilePane::showSystem(const FileSystemPtr &shown)
{
    delete m_loading;
    delete m_looking;
    m_browser = std::make_unique<FileBrowser>(shown);
    disconnect(m_routeChanges);
    if (const ClusterPtr cluster = shown->cluster())
        m_routeChanges = connect(cluster.get(), &Cluster::reconnectWanted, this, [this] { m_browser->hangUp(); });
    watchSystem();
    m_desk.files().noteShown(shown);
    m_bar->setSystem(shown);
    m_lease->setSystem(shown);
    m_model->forgetFolderSizes();
    m_view->setAccessibleName(tr("Files in %1").arg(shown->title()));
    m_model->setListing(shown, {});
    m_space->clear();
    m_problem->hide();
    m_prompt->hide();
    browse({});
    emit placeChanged();
}

void FilePane::watchSystem()
{
    delete m_watch;
    m_watch = new PaneWatch(system(), this);
    connect(m_watch, &PaneWatch::folderChanged, this, [this] {
        if (isVisible() || !system()->isLocal())
            lookAgain();
    });
    connect(m_watch, &PaneWatch::containerChanged, this, [this] {
        delete m_looking;
        m_browser->hangUp();
        lookAgain();
    });
    // This also withdraws a question about the files that are gone.
    connect(m_watch, &PaneWatch::containerReplaced, this, [this](bool isNewPod) {
        m_prompt->present("info", Tone::Accent, {},
                          isNewPod ? tr("The pod has been replaced. This pane now shows the new one.")
                                   : tr("The container has restarted. Only its volumes have kept their files."));
        m_prompt->addDismissButton();
    });
}

// A local pane that is out of sight is not kept up.
void FilePane::showEvent(QShowEvent *)
{
    if (m_watch && system()->isLocal() && !folder().isEmpty())
        m_watch->remindSoon();
}

void FilePane::setOther(FilePane *other)
{
    m_other = other;
    connect(other, &FilePane::placeChanged, m_actions, &FileActions::update);
}

// A shell starts in the selected folder, if exactly one is selected.
Subject FilePane::subject()
{
    const QList<FileEntry> selected = m_view->selectedEntries();
    const bool isOneFolder = selected.size() == 1 && selected.first().opensAsFolder();
    Subject subject = Subject::of(system(), isOneFolder ? selected.first().name : folder()).from(this);
    subject.files = m_view->selectedFiles();
    subject.shownFolder = {system(), {folder()}};
    if (m_other)
        subject.otherFolder = {m_other->system(), {m_other->folder()}};
    return subject;
}

void FilePane::browse(const QByteArray &path)
{
    load(path, {});
}

void FilePane::showEntry(const QByteArray &path)
{
    load(FilePath::parent(path), FilePath::name(path));
}

void FilePane::load(const QByteArray &path, const QByteArray &selected)
{
    delete m_loading;
    delete m_looking;
    m_wanted = path;
    m_loading = m_browser->listAt(path, this)->then([this, selected](const Result<Listing> &listing) {
        m_loading.clear();
        noteConnection(listing);
        if (!listing)
            showProblem(listing.error());
        else if (listing->folder == folder() && m_view->isInUse())
            m_watch->remindSoon();
        else
            showListing(*listing, FileListModel::Order::Sorted);
        if (listing)
            pointAt(selected.isEmpty() ? listing->asked : selected);
        updateSummary();
    });
    updateSummary();
}

// It shows even if it is a hidden file, or the filter would leave it out.
void FilePane::pointAt(const QByteArray &name)
{
    if (name.isEmpty())
        return;
    m_wanted = folder();
    if (QAction *hidden = m_commands->action("files.hidden"); name.startsWith('.') && !hidden->isChecked())
        hidden->trigger();
    reveal(name);
    showRevealed();
}

void FilePane::noteConnection(const Result<Listing> &listing)
{
    // A pod that has gone is not found either, but then it is the server that says so.
    m_isCutOff = !listing && (!listing.error().concernsOnePath() || listing.error().status.code != 0)
              && !LeaseBar::awaitsLeave(system(), listing.error());
    emit connectionChanged();
}

void FilePane::refresh()
{
    m_model->forgetFolderSizes();
    // A new listing would end the typing. The rename brings one itself.
    if (!m_view->isRenaming())
        browse(m_loading || folder().isEmpty() ? m_wanted : folder());
}

void FilePane::lookAgain()
{
    if (m_loading || m_looking || m_view->isInUse()) {
        m_watch->remindSoon();
        return;
    }
    if (folder().isEmpty()) {
        browse(m_wanted);
        return;
    }
    m_looking = m_browser->list(folder(), this)->then([this](const Result<Listing> &listing) {
        m_looking.clear();
        noteConnection(listing);
        const bool differs = listing && !m_model->hasEntriesOf(*listing);
        if (!listing) {
            m_wanted = folder();
            showProblem(listing.error());
        } else if (m_view->isInUse()) {
            m_watch->remindSoon();
        } else if (differs || !m_revealed.isEmpty() || m_hasLostFolder) {
            const bool isUnderPointer = m_view->underMouse() && m_revealed.isEmpty();
            showListing(*listing, isUnderPointer ? FileListModel::Order::Kept : FileListModel::Order::Sorted);
        } else {
            m_watch->follow(folder(), listing->entries.size());
        }
        if (differs)
            m_watch->remindLater();
    });
}

void FilePane::reveal(const QByteArray &name, bool renames)
{
    m_revealed = name;
    m_renamesRevealed = renames;
    m_filter->clear();
}

void FilePane::complain(const QString &text)
{
    m_prompt->present("failed", Tone::Bad, {}, text);
    m_prompt->addDismissButton();
}

bool FilePane::mayChange(const FileSystem &place)
{
    const Result<Permit> permit = Guard::permit(place.cluster(), Risk::None);
    const Result<Done> allowed = permit ? place.allowChange() : permit.error();
    if (!allowed)
        complain(allowed.error().text());
    return bool(allowed);
}

void FilePane::offerToReceive(const FileSelection &files)
{
    m_prompt->present("upload", Tone::Accent, {},
                      tr("Go to the folder that should receive %1.").arg(FilePath::displayNames(files.paths)));
    m_prompt->addButton(tr("Copy here"), "copyHereButton", [this, files] {
        m_desk.files().copy(files, system(), folder());
        m_prompt->setVisible(folder().isEmpty());
    });
    m_prompt->addDismissButton(tr("Cancel"));
}

void FilePane::showListing(const Listing &listing, FileListModel::Order order)
{
    const QByteArray left = folder();
    const bool isRefresh = listing.folder == left;
    if (!isRefresh) {
        m_view->selectionModel()->clear();
        m_filter->clear();
        // Going up selects the folder that was left.
        m_revealed = FilePath::parent(left) == listing.folder ? FilePath::name(left) : QByteArray();
    }
    m_hasLostFolder = false;
    m_problem->hide();
    placeProblem(false);
    if (!listing.unexamined.isEmpty())
        m_problem->present("warning", Tone::Warning,
                           listing.unexamined.size() == 1
                               ? tr("One entry is not shown")
                               : tr("%L1 entries are not shown").arg(listing.unexamined.size()),
                           listing.unexamined.first().error.message);
    if (isRefresh) {
        m_view->renew(listing, order);
    } else {
        m_model->setListing(system(), listing);
        m_view->doItemsLayout();
        m_view->verticalScrollBar()->setValue(0);
    }
    m_watch->follow(listing.folder, listing.entries.size());
    m_bar->setFolder(listing.folder);
    QStringList notes{listing.isViaDebugger ? tr("via a debug container") : QString(),
                      listing.freeSpace ? tr("%1 free").arg(formatSize(*listing.freeSpace)) : QString()};
    notes.removeAll(QString());
    m_space->setText(notes.join(u" · "_s));
    showRevealed();
    emit placeChanged();
}

void FilePane::showRevealed()
{
    const QByteArray name = std::exchange(m_revealed, {});
    if (name.isEmpty())
        return;
    m_view->selectNames({name}, name);
    m_view->scrollTo(m_view->currentIndex());
    if (std::exchange(m_renamesRevealed, false) && m_view->selectedCount() == 1)
        m_view->edit(m_view->currentIndex());
}

void FilePane::placeProblem(bool isAboveRows)
{
    m_view->setHeaderHidden(isAboveRows);
    auto *column = static_cast<QBoxLayout *>(layout());
    if (isAboveRows == (column->indexOf(m_problem) < column->indexOf(m_view)))
        return;
    column->removeWidget(m_problem);
    column->insertWidget(column->indexOf(m_view) + (isAboveRows ? 0 : 1), m_problem);
}

void FilePane::showProblem(const Error &error)
{
    // A folder or a container that is missing may come back.
    if (error.concernsOnePath() || error.kind == Error::Kind::NotRunning)
        m_watch->follow(folder(), 0);
    m_hasLostFolder = m_wanted == folder();
    placeProblem(folder().isEmpty());
    if (m_lease->offerHelperFor(error)) {
        m_problem->hide();
        return;
    }
    const ContainerFileSystem *container = asContainer(system());
    if (container && error.kind == Error::Kind::MissingTool)
        offerDebugContainer(*m_problem, m_desk.workspace().settings(), container->cluster(), container->container(),
                            error, [this] { browse(m_wanted); });
    else
        m_problem->presentError(error, system()->cluster(), container ? container->container() : ContainerRef());
}

void FilePane::rememberSelection()
{
    for (const FileEntry &entry : m_view->selectedEntries())
        m_selected.insert(FilePath::name(entry.name));
    m_current = m_view->currentIndex().isValid() ? m_model->entry(m_view->currentIndex().row()).name : QByteArray();
}

QString FilePane::summary() const
{
    if (m_loading)
        return tr("Loading…");
    if (folder().isEmpty())
        return {};
    const int count = m_model->rowCount();
    if (const int selected = m_view->selectedCount(); selected > 0) {
        qint64 bytes = 0;
        for (const QItemSelectionRange &range : m_view->selectionModel()->selection()) {
            for (int row = range.top(); row <= range.bottom(); ++row) {
                if (const FileEntry &entry = m_model->entry(row); entry.type == FileEntry::Type::File)
                    bytes = std::min(bytes + entry.size, qint64(1) << 61);
            }
        }
        return tr("%L1 of %L2 selected").arg(selected).arg(count)
             + (bytes > 0 ? ", "_L1 + formatSize(bytes) : QString());
    }
    const QString items = count == 1 ? tr("1 item") : tr("%Ln items", nullptr, count);
    if (const qsizetype hidden = m_model->allEntries().size() - count; hidden > 0)
        return (m_filter->text().isEmpty() ? tr("%1, %L2 hidden") : tr("%1, %L2 not shown")).arg(items).arg(hidden);
    return items;
}

QString FilePane::reasonForNoRows() const
{
    if (m_model->rowCount() > 0)
        return {};
    if (folder().isEmpty())
        return m_loading ? (tr("Loading…") + u'\n' + m_lease->status()).trimmed() : QString();
    if (!m_model->allEntries().isEmpty())
        return m_filter->text().isEmpty() ? tr("This folder has only hidden files.")
                                          : tr("No name matches the filter.");
    if (!m_problem->isHidden())
        return {};
    return system()->allowChange() ? tr("This folder is empty.\nDrop files here to copy them.")
                                   : tr("This folder is empty.");
}

void FilePane::updateSummary()
{
    m_summary->setText(summary());
    m_view->setPlaceholder(reasonForNoRows());
    m_actions->update();
}

} // namespace Podhatch
