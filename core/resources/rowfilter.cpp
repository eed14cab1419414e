#include "core/resources/rowfilter.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

RowFilter::RowFilter(const QString &text)
{
    for (QString word : QString(text).replace(u',', u' ').split(u' ', Qt::SkipEmptyParts)) {
        const bool isNegated = word.startsWith(u'!') != word.contains("!="_L1);
        word.remove(u'!').replace("=="_L1, "="_L1);
        if (word.contains(u'='))
            m_terms.append({Term::Kind::Label, u'\n' + word + (word.endsWith(u'=') ? ""_L1 : "\n"_L1), isNegated});
        else if (word.startsWith("status:"_L1))
            m_terms.append({Term::Kind::Status, word.section(u':', 1), isNegated});
        else if (word.startsWith("cluster:"_L1))
            m_terms.append({Term::Kind::Cluster, word, isNegated});
        else if (word == "is:unhealthy"_L1)
            m_terms.append({Term::Kind::Unhealthy, {}, isNegated});
        else if (!word.isEmpty())
            m_terms.append({Term::Kind::Text, word, isNegated});
    }
}

bool RowFilter::accepts(const TableRow &row, const QList<int> &cells, int statusCell, const QString &cluster) const
{
    const auto meets = [&](const Term &term) {
        const auto isIn = [&](int cell) {
            if (cell == clusterCell)
                return cluster.contains(term.text, Qt::CaseInsensitive);
            return cell < row.cells.size()
                && (cell < 0 ? row.namespaceName : row.cells.at(cell)).contains(term.text, Qt::CaseInsensitive);
        };
        switch (term.kind) {
        case Term::Kind::Label:
            return row.labels.contains(term.text);
        case Term::Kind::Status:
            return statusCell >= 0 && isIn(statusCell);
        case Term::Kind::Unhealthy:
            return isUnhealthy(row.health);
        case Term::Kind::Cluster:
            if (!cluster.isEmpty())
                return cluster.contains(QStringView(term.text).sliced(term.text.indexOf(u':') + 1),
                                        Qt::CaseInsensitive);
            break;
        case Term::Kind::Text:
            break;
        }
        return std::ranges::any_of(cells, isIn);
    };
    return std::ranges::all_of(m_terms, [&meets](const Term &term) { return meets(term) != term.isNegated; });
}

} // namespace Podhatch
