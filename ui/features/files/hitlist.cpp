#include "ui/features/files/hitlist.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "ui/kit/widgets.h"

#include <QHeaderView>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

class HitItem : public QTreeWidgetItem
{
public:
    enum Column { Name, Folder, Size, Line };

    explicit HitItem(const FileHit &hit)
        : entry(hit.entry)
    {
        const bool isLink = entry.type == FileEntry::Type::Link;
        const char *iconName = entry.type == FileEntry::Type::Folder ? "folder" : "file";
        setIcon(Name, Podhatch::icon(isLink ? "link" : iconName, entry.opensAsFolder() ? Tone::Accent : Tone::Muted));
        setText(Name, FilePath::display(FilePath::name(entry.name)));
        setText(Folder, FilePath::display(FilePath::parent(entry.name)));
        setText(Size, entry.type == FileEntry::Type::File ? formatSize(entry.size) : QString());
        setData(Size, Qt::TextAlignmentRole, int(Qt::AlignRight | Qt::AlignVCenter));
        if (hit.line > 0)
            setText(Line, hit.excerpt.isEmpty() ? Tr::tr("Binary content")
                                                : u"%1: %2"_s.arg(QString::number(hit.line), hit.excerpt));
    }

    QVariant data(int column, int role) const override
    {
        if (role == Qt::ForegroundRole && (column == Folder || column == Size))
            return colourOf(Tone::Muted);
        if (role == Qt::ToolTipRole)
            return plainToolTip(column == Line ? text(Line) : FilePath::display(entry.name));
        return QTreeWidgetItem::data(column, role);
    }

    bool operator<(const QTreeWidgetItem &other) const override
    {
        return treeWidget()->sortColumn() == Size ? entry.size < static_cast<const HitItem &>(other).entry.size
                                                  : QTreeWidgetItem::operator<(other);
    }

    const FileEntry entry;
};

} // namespace

HitList::HitList(QWidget *parent)
    : QTreeWidget(parent)
{
    setObjectName("findList");
    setAccessibleName(tr("Files found"));
    setHeaderLabels({tr("Name"), tr("Folder"), tr("Size"), tr("First match")});
    headerItem()->setData(HitItem::Size, Qt::TextAlignmentRole, int(Qt::AlignRight | Qt::AlignVCenter));
    styleAsTable(this);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored); // It gives way to a notice.
    header()->setStretchLastSection(false);
    header()->resizeSection(HitItem::Name, 55 * Metric::step);
    header()->resizeSection(HitItem::Size, 24 * Metric::step);
    for (const int column : {HitItem::Folder, HitItem::Line})
        header()->setSectionResizeMode(column, QHeaderView::Stretch);
}

void HitList::startOver(bool showsLines)
{
    clear();
    sortByColumn(-1, Qt::AscendingOrder); // New rows come last, so that none moves under the pointer.
    setColumnHidden(HitItem::Line, !showsLines);
}

void HitList::add(const QList<FileHit> &hits)
{
    QList<QTreeWidgetItem *> added;
    for (const FileHit &hit : hits)
        added.append(new HitItem(hit));
    addTopLevelItems(added);
    if (!currentItem() && !added.isEmpty())
        setCurrentItem(topLevelItem(0));
}

const FileEntry *HitList::currentEntry() const
{
    return currentItem() ? &static_cast<const HitItem *>(currentItem())->entry : nullptr;
}

} // namespace Podhatch
