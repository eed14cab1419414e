#include "ui/browser/resourcefilter.h"

#include "core/api/resourcemodel.h"
#include "ui/common/theme.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Tone toneOf(const QString &status)
{
    static const QStringList onItsWay{u"Pending"_s,     u"ContainerCreating"_s, u"PodInitializing"_s,
                                      u"Terminating"_s, u"SchedulingGated"_s,   u"NotReady"_s};
    if (status == "Running"_L1)
        return Tone::Good;
    if (status == "Completed"_L1 || status == "Succeeded"_L1)
        return Tone::Muted;
    const bool isInitialising = status.startsWith("Init:"_L1) && status.contains(u'/');
    return isInitialising || onItsWay.contains(status) ? Tone::Warning : Tone::Bad;
}

} // namespace

ResourceFilter::ResourceFilter(ResourceModel &model, QObject *parent)
    : QSortFilterProxyModel(parent)
    , m_model(model)
{
    setSourceModel(&model);
}

void ResourceFilter::setWords(const QString &text)
{
    m_words = text.split(u' ', Qt::SkipEmptyParts);
    invalidateRowsFilter();
}

QVariant ResourceFilter::data(const QModelIndex &index, int role) const
{
    const bool isStale = m_model.state().phase != WatchState::Phase::Live;
    if (role == Qt::ForegroundRole && isStale)
        return colourOf(Tone::Muted);
    if (role == Qt::DecorationRole && index.column() == m_model.columnNamed(u"Status"))
        return icon("dot", isStale ? Tone::Muted : toneOf(index.data().toString()));
    return QSortFilterProxyModel::data(index, role);
}

bool ResourceFilter::filterAcceptsRow(int row, const QModelIndex &) const
{
    return std::all_of(m_words.cbegin(), m_words.cend(), [this, row](const QString &word) {
        for (int column = 0; column < m_model.columnCount(); ++column) {
            // An age would match by chance, and stop matching a second later.
            if (column != m_model.columnNamed(u"Age")
                && m_model.index(row, column).data().toString().contains(word, Qt::CaseInsensitive))
                return true;
        }
        return false;
    });
}

bool ResourceFilter::lessThan(const QModelIndex &left, const QModelIndex &right) const
{
    const QVariant a = left.data(ResourceModel::SortRole);
    const QVariant b = right.data(ResourceModel::SortRole);
    if (a.typeId() != b.typeId())
        return a.typeId() < b.typeId();
    if (a == b)
        return m_model.row(left.row()).name < m_model.row(right.row()).name;
    return QVariant::compare(a, b) == QPartialOrdering::Less;
}

} // namespace Podhatch
