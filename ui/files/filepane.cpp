#include "ui/files/filepane.h"

#include "core/files/filepath.h"
#include "ui/connection/problemnotice.h"

#include <QAction>
#include <QBoxLayout>
#include <QDropEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>
#include <QToolButton>
#include <QTreeView>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// File managers propose a move, and a drop here must never delete anything.
class CopyOnlyView : public QTreeView
{
protected:
    void dragEnterEvent(QDragEnterEvent *event) override
    {
        event->setDropAction(Qt::CopyAction);
        QTreeView::dragEnterEvent(event);
    }

    void dragMoveEvent(QDragMoveEvent *event) override
    {
        event->setDropAction(Qt::CopyAction);
        QTreeView::dragMoveEvent(event);
        event->setDropAction(Qt::CopyAction);
    }

    void dropEvent(QDropEvent *event) override
    {
        event->setDropAction(Qt::CopyAction);
        QTreeView::dropEvent(event);
        event->setDropAction(Qt::CopyAction);
    }
};

} // namespace

FilePane::FilePane(const FileSystemPtr &system, ProblemNotice *notice, QWidget *parent)
    : QWidget(parent)
    , m_system(system)
    , m_model(new FileListModel(system, this))
    , m_notice(notice)
    , m_path(new QLineEdit)
    , m_view(new CopyOnlyView)
    , m_summary(new TextLabel({}, Tone::Muted))
{
    m_path->setObjectName("pathField");
    m_path->setAccessibleName(tr("Folder in %1").arg(system->title()));
    m_view->setObjectName("fileList");
    m_view->setAccessibleName(tr("Files in %1").arg(system->title()));
    m_view->setModel(m_model);
    styleAsTable(m_view);
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->setDragDropMode(QAbstractItemView::DragDrop);
    m_view->setDragDropOverwriteMode(true); // Drops go onto a row, never between two.
    m_view->setDefaultDropAction(Qt::CopyAction);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_view->setTextElideMode(Qt::ElideMiddle);
    QHeaderView *header = m_view->header();
    header->setStretchLastSection(false);
    header->setSectionResizeMode(FileListModel::Name, QHeaderView::Stretch);
    const QStringList widest{{}, u"1023.9 MiB"_s, u"2000-00-00 00:00"_s, u"drwxrwxrwx"_s, u"nobody_"_s};
    for (int column = FileListModel::Size; column < FileListModel::ColumnCount; ++column)
        header->resizeSection(column, fontMetrics().horizontalAdvance(widest[column]) + 18);
    m_summary->setContentsMargins(8, 3, 8, 3);
    setFocusProxy(m_view);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(buildBar());
    layout->addWidget(notice);
    layout->addWidget(m_view, 1);
    layout->addWidget(m_summary);

    connect(m_path, &QLineEdit::returnPressed, this, [this] {
        const QByteArray typed = m_path->text().toUtf8();
        const bool isFromHome = typed == "~" || typed.startsWith("~/");
        browse(!m_path->isModified()   ? folder()
               : isFromHome            ? typed.mid(2)
               : typed.startsWith('/') ? typed
                                       : FilePath::join(folder(), typed));
        m_view->setFocus();
    });
    connect(m_view, &QTreeView::activated, this, [this](const QModelIndex &index) {
        if (m_model->entry(index).opensAsFolder())
            browse(m_model->pathOf(index));
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &FilePane::updateSummary);
    connect(m_model, &QAbstractItemModel::modelReset, this, &FilePane::updateSummary);
    connect(m_model, &FileListModel::dropped, this, &FilePane::dropped);
    connect(notice, &ProblemNotice::retryRequested, this, [this] { browse(m_wanted); });
}

QLayout *FilePane::buildBar()
{
    const auto button = [this](const char *iconName, const QString &text, const char *name, const QKeySequence &keys) {
        auto *action = new QAction(icon(iconName), text, this);
        action->setShortcut(keys);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        action->setToolTip(u"%1 (%2)"_s.arg(text, keys.toString(QKeySequence::NativeText)));
        m_view->addAction(action);
        QToolButton *made = toolButton(iconName, text, name);
        made->setDefaultAction(action);
        return made;
    };
    const bool isLocal = m_system->isLocal();
    m_send = button(isLocal ? "upload" : "download", isLocal ? tr("Upload") : tr("Download"), "sendButton", Qt::Key_F5);
    m_send->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QToolButton *up = button("up", tr("Parent folder"), "upButton", Qt::Key_Backspace);
    QToolButton *reload = button("refresh", tr("Refresh"), "refreshButton", Qt::CTRL | Qt::Key_R);
    QToolButton *hidden = button("eye", tr("Show hidden files"), "hiddenButton", Qt::CTRL | Qt::Key_H);
    hidden->defaultAction()->setCheckable(true);
    connect(m_send, &QToolButton::triggered, this,
            [this] { emit sendRequested(m_model->selectionOf(m_view->selectionModel()->selectedRows())); });
    connect(up, &QToolButton::triggered, this, [this] { browse(FilePath::parent(folder())); });
    connect(reload, &QToolButton::triggered, this, &FilePane::refresh);
    connect(hidden->defaultAction(), &QAction::toggled, m_model, &FileListModel::setShowsHidden);

    auto *title = (new TextLabel(m_system->title()))->bold()->elided();
    title->setMaximumWidth(220);
    title->setToolTip(plainToolTip(m_system->title()));
    auto *bar = new QHBoxLayout;
    bar->setContentsMargins(8, 5, 6, 5);
    bar->setSpacing(3);
    bar->addWidget(new IconLabel(18, icon(isLocal ? "computer" : "pod", Tone::Accent)));
    bar->addSpacing(3);
    bar->addWidget(title);
    bar->addSpacing(6);
    bar->addWidget(up);
    bar->addWidget(m_path, 1);
    for (QToolButton *each : {reload, hidden, m_send})
        bar->addWidget(each);
    return bar;
}

void FilePane::browse(const QByteArray &folder)
{
    delete m_loading;
    m_wanted = folder;
    m_loading = m_system->list(folder, this)->then([this](const Result<Listing> &listing) {
        m_loading.clear();
        if (listing)
            showListing(*listing);
        else
            emit failed(listing.error());
        updateSummary();
    });
    updateSummary();
}

void FilePane::refresh()
{
    browse(m_loading ? m_wanted : folder());
}

void FilePane::showListing(const Listing &listing)
{
    m_notice->hide();
    // A refresh keeps the selection, and going up selects the folder that was left.
    const bool isRefresh = listing.folder == folder();
    const QByteArrayList before =
        isRefresh ? m_model->selectionOf(m_view->selectionModel()->selectedRows()).paths : QByteArrayList{folder()};
    const QSet<QByteArray> selected(before.cbegin(), before.cend());
    const int scrolled = isRefresh ? m_view->verticalScrollBar()->value() : 0;
    m_model->setListing(listing);
    if (!isRefresh || !m_path->hasFocus())
        m_path->setText(FilePath::display(listing.folder));

    QItemSelection selection;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const QModelIndex index = m_model->index(row, 0);
        if (!selected.contains(m_model->pathOf(index)))
            continue;
        if (!selection.isEmpty() && selection.last().bottom() == row - 1)
            selection.last() = {selection.last().topLeft(), index};
        else
            selection.select(index, index);
    }
    m_view->doItemsLayout();
    m_view->verticalScrollBar()->setValue(scrolled);
    if (!isRefresh && !selection.isEmpty())
        m_view->setCurrentIndex(selection.first().topLeft());
    m_view->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void FilePane::updateSummary()
{
    int selected = 0;
    for (const QItemSelectionRange &range : m_view->selectionModel()->selection())
        selected += range.height();
    const int count = m_model->rowCount();
    m_send->defaultAction()->setEnabled(selected > 0);
    m_summary->setText(m_loading            ? tr("Loading…")
                       : folder().isEmpty() ? QString()
                       : selected > 0       ? tr("%1 of %2 selected").arg(selected).arg(count)
                       : count == 0         ? tr("Nothing to show. Drop files here to copy them.")
                       : count == 1         ? tr("1 item")
                                            : tr("%1 items").arg(count));
}

} // namespace Podhatch
