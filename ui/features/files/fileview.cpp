#include "ui/features/files/fileview.h"

#include "core/files/filepath.h"
#include "ui/features/files/dragout.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"
#include "ui/platform/filemanager.h"

#include <QApplication>
#include <QDrag>
#include <QDropEvent>
#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace Podhatch {

FileView::FileView(FileListModel &model, QWidget *parent)
    : QTreeView(parent)
    , m_model(model)
{
    setObjectName("fileList");
    setModel(&model);
    styleAsTable(this);
    greySelectionWithoutFocus(*this);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(NoEditTriggers);
    setDragDropMode(DragDrop);
    setDragDropOverwriteMode(true); // Drops go onto a row, never between two.
    setDefaultDropAction(Qt::CopyAction);
    setContextMenuPolicy(Qt::CustomContextMenu);
    setTextElideMode(Qt::ElideMiddle);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored); // It gives way to a notice, which cannot scroll.
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(FileListModel::Name, QHeaderView::Stretch);
    const QStringList widest{{}, u"1023.9 MiB"_s, u"2000-00-00 00:00"_s, u"drwxrwxrwx"_s, u"nobody_"_s};
    for (int column = FileListModel::Size; column < FileListModel::ColumnCount; ++column)
        header()->resizeSection(column,
                                numberWidth(column == FileListModel::Mode ? fixedFont() : font(), widest[column])
                                    + 5 * Metric::step);
}

void FileView::setPlaceholder(const QString &text)
{
    if (std::exchange(m_placeholder, text) == text)
        return;
    setAccessibleDescription(text);
    viewport()->update();
}

void FileView::paintEvent(QPaintEvent *event)
{
    QTreeView::paintEvent(event);
    if (m_model.rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(colourOf(Token::QuietText));
    painter.drawText(viewport()->rect().marginsRemoved(QMargins() + 4 * Metric::step),
                     int(Qt::AlignCenter) | int(Qt::TextWordWrap), m_placeholder);
}

int FileView::selectedCount() const
{
    int count = 0;
    for (const QItemSelectionRange &range : selectionModel()->selection())
        count += range.height();
    return count;
}

// By ranges, since asking for the selected rows takes seconds in a large folder.
QList<FileEntry> FileView::selectedEntries() const
{
    QList<FileEntry> entries;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            entries.append(m_model.entry(row).named(m_model.pathOf(row)));
    }
    return entries;
}

FileSelection FileView::selectedFiles() const
{
    FileSelection files{m_model.system(), {}};
    for (const FileEntry &entry : selectedEntries())
        files.paths.append(entry.name);
    return files;
}

void FileView::selectNames(const QSet<QByteArray> &names, const QByteArray &current)
{
    QItemSelection selection;
    for (int row = 0; row < m_model.rowCount() && (!names.isEmpty() || !current.isEmpty()); ++row) {
        const QByteArray &name = m_model.entry(row).name;
        if (name == current)
            selectionModel()->setCurrentIndex(m_model.index(row, 0), QItemSelectionModel::NoUpdate);
        if (!names.contains(name))
            continue;
        const QModelIndex end = m_model.index(row, FileListModel::ColumnCount - 1);
        if (!selection.isEmpty() && selection.last().bottom() == row - 1)
            selection.last() = {selection.last().topLeft(), end};
        else
            selection.select(m_model.index(row, 0), end);
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

bool FileView::isInUse() const
{
    return state() != NoState || (underMouse() && QApplication::mouseButtons() != Qt::NoButton);
}

void FileView::renew(const Listing &listing, FileListModel::Order order)
{
    const int scrolled = verticalScrollBar()->value();
    const QModelIndex top = indexAt({0, 0});
    const QByteArray anchor = scrolled > 0 && top.isValid() ? m_model.entry(top.row()).name : QByteArray();
    m_model.setListing(m_model.system(), listing, order);
    doItemsLayout();
    if (const int row = anchor.isEmpty() ? -1 : m_model.rowNamed(anchor); row >= 0)
        scrollTo(m_model.index(row, 0), PositionAtTop);
    else
        verticalScrollBar()->setValue(scrolled);
}

// Rows that arrived under the pointer take their places now.
void FileView::leaveEvent(QEvent *event)
{
    QTreeView::leaveEvent(event);
    if (!m_model.isSorted() && !isInUse() && !QApplication::activePopupWidget())
        renew(m_model.listing(), FileListModel::Order::Sorted);
}

// In a folder that has just been opened, Qt would go to the first row whatever the key.
QModelIndex FileView::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers)
{
    return action == MoveEnd ? m_model.index(m_model.rowCount() - 1, 0) : QTreeView::moveCursor(action, modifiers);
}

void FileView::startDrag(Qt::DropActions)
{
    const FileSelection files = selectedFiles();
    if (files.paths.isEmpty())
        return;
    const QPointer<DragOut> out = files.system->isLocal() ? nullptr : new DragOut(files, this);
    auto *drag = new QDrag(this);
    const char *iconName = "copy";
    if (files.paths.size() == 1)
        iconName = selectedEntries().first().opensAsFolder() ? "folder" : "file";
    drag->setPixmap(icon(iconName, Tone::Accent).pixmap({28, 28}, devicePixelRatioF()));
    drag->setMimeData(out ? out->mimeData() : new FileMimeData(files));
    FileManager::giveUrlsToGtk(*drag->mimeData());
    if (out) {
        connect(out, &DragOut::droppedIn, this,
                [this, files](const QByteArray &folder) { emit draggedOut(files, folder); });
        connect(out, &DragOut::handedOver, this, &FileView::handedOver);
        connect(out, &DragOut::notUnderstood, this, &FileView::dragNotUnderstood);
    }
    const bool isTaken = drag->exec(Qt::CopyAction) != Qt::IgnoreAction;
    if (out)
        out->dragEnded(isTaken);
}

void FileView::dragEnterEvent(QDragEnterEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    QTreeView::dragEnterEvent(event);
}

void FileView::dragMoveEvent(QDragMoveEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    QTreeView::dragMoveEvent(event);
    event->setDropAction(Qt::CopyAction);
}

void FileView::dropEvent(QDropEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    QTreeView::dropEvent(event);
    event->setDropAction(Qt::CopyAction);
}

// The name keeps its room, and the last columns give way.
void FileView::resizeEvent(QResizeEvent *event)
{
    const int letters = width() / fontMetrics().averageCharWidth();
    setColumnHidden(FileListModel::Owner, letters < 84);
    setColumnHidden(FileListModel::Mode, letters < 72);
    QTreeView::resizeEvent(event);
}

} // namespace Podhatch
