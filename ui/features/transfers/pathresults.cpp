#include "ui/features/transfers/pathresults.h"

#include "core/files/filepath.h"
#include "ui/features/transfers/transferrow.h"
#include "ui/kit/widgets.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QVBoxLayout>

namespace Podhatch {

namespace {

class PathResultModel : public QAbstractTableModel
{
public:
    enum Column { Path, Outcome, Size, Note, ColumnCount };

    PathResultModel(const CopyRequest &request, QList<PathResult> paths, QObject *parent)
        : QAbstractTableModel(parent)
        , m_paths(std::move(paths))
        , m_prefix(FilePath::withSlash(FilePath::cleaned(request.destination)))
        , m_isPreview(request.sync && request.sync->dryRun)
    {
    }

    int rowCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : int(m_paths.size()); }
    int columnCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : ColumnCount; }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role == Qt::TextAlignmentRole && section == Size)
            return int(Qt::AlignRight | Qt::AlignVCenter);
        const QStringList titles{PathResultView::tr("Path"),
                                 m_isPreview ? PathResultView::tr("Action") : PathResultView::tr("Result"),
                                 PathResultView::tr("Size"), PathResultView::tr("Note")};
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? titles.value(section) : QVariant();
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const PathResult &path = m_paths.at(index.row());
        if (role == Qt::DecorationRole && index.column() == Path) {
            if (path.type == FileEntry::Type::Folder)
                return icon("folder", Tone::Accent);
            return icon(path.type == FileEntry::Type::Link ? "link" : "file", Tone::Muted);
        }
        if (role == Qt::ForegroundRole && index.column() == Outcome)
            return colourOf(
                std::array{Tone::Good, Tone::Accent, Tone::Accent, Tone::Accent, Tone::Bad, Tone::Muted, Tone::Bad}.at(
                    size_t(path.outcome)));
        if (role == Qt::TextAlignmentRole)
            return headerData(index.column(), Qt::Horizontal, role);
        if (role == Qt::ToolTipRole && index.column() == Note && !path.note.isEmpty())
            return plainToolTip(path.note);
        if (role != Qt::DisplayRole)
            return {};
        switch (index.column()) {
        case Path:
            return FilePath::display(path.path.startsWith(m_prefix) && path.path != m_prefix
                                         ? path.path.sliced(m_prefix.size())
                                         : path.path);
        case Outcome:
            return outcomeText(path.outcome);
        case Size:
            return path.size > 0 ? formatSize(path.size) : QString();
        default:
            return path.note;
        }
    }

    void sort(int column, Qt::SortOrder order) override
    {
        const auto precedes = [column](const PathResult &a, const PathResult &b) {
            if (column == Size && a.size != b.size)
                return a.size < b.size;
            return column != Path && column != Size && a.outcome != b.outcome ? a.outcome > b.outcome : a.path < b.path;
        };
        beginResetModel();
        std::ranges::sort(m_paths, [&](const PathResult &a, const PathResult &b) {
            return order == Qt::AscendingOrder ? precedes(a, b) : precedes(b, a);
        });
        endResetModel();
    }

private:
    QString outcomeText(PathResult::Outcome outcome) const
    {
        const QStringList planned{PathResultView::tr("Add"),    PathResultView::tr("Update"),
                                  PathResultView::tr("Rename"), PathResultView::tr("Set mode"),
                                  PathResultView::tr("Delete"), PathResultView::tr("Skip"),
                                  PathResultView::tr("Cannot")};
        const QStringList done{PathResultView::tr("Copied"),  PathResultView::tr("Replaced"),
                               PathResultView::tr("Renamed"), PathResultView::tr("Mode set"),
                               PathResultView::tr("Deleted"), PathResultView::tr("Skipped"),
                               PathResultView::tr("Failed")};
        return (m_isPreview ? planned : done).at(int(outcome));
    }

    QList<PathResult> m_paths;
    QByteArray m_prefix;
    bool m_isPreview;
};

} // namespace

PathResultView::PathResultView(QWidget *parent)
    : QTreeView(parent)
{
    setObjectName("pathResults");
    setAccessibleName(PathResultView::tr("Paths"));
    styleAsTable(this);
    setFrameShape(QFrame::StyledPanel);
    setTextElideMode(Qt::ElideMiddle);
}

void PathResultView::showResult(const CopyRequest &request, const CopyResult &result)
{
    const std::unique_ptr<QAbstractItemModel> previous(model());
    setModel(new PathResultModel(request, result.paths, this));
    sortByColumn(PathResultModel::Outcome, Qt::AscendingOrder);
    header()->resizeSection(PathResultModel::Path, fontMetrics().averageCharWidth() * 52);
}

void showPathResults(const CopyRequest &request, const CopyResult &result, QWidget *parent)
{
    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(PathResultView::tr("Result of the copy"));
    dialog->resize(900, 480);
    auto *view = new PathResultView;
    view->showResult(request, result);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);

    auto *layout = new QVBoxLayout(dialog);
    layout->addWidget((new TextLabel(titleOf(request)))->bold()->elided());
    layout->addWidget(new TextLabel(result.summary(), Tone::Muted));
    layout->addWidget(view, 3);
    if (!result.warnings.isEmpty()) {
        auto *warnings = new QPlainTextEdit(result.warnings.mid(0, 1000).join(u'\n'));
        warnings->setReadOnly(true);
        warnings->setAccessibleName(PathResultView::tr("Warnings"));
        layout->addWidget(warnings, 1);
    }
    layout->addWidget(buttons);
    dialog->show();
}

} // namespace Podhatch
