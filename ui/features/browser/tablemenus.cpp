#include "ui/features/browser/tablemenus.h"

#include "core/base/tr.h"
#include "ui/kit/widgets.h"
#include "ui/views/tablecolumns.h"

#include <QLineEdit>
#include <QMenu>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The table may have other columns by the time that the entry is chosen.
QAction *addColumnEntry(QMenu &menu, TableColumns &columns, int column, std::function<void(int column)> choose)
{
    const ResourceModel::Column &shown = columns.rows().columns().at(column);
    QAction *entry =
        menu.addAction(withoutMnemonics(shown.title), &columns, [&columns, id = shown.id, choose = std::move(choose)] {
            if (const int now = columns.rows().columnNamed(id); now >= 0)
                choose(now);
        });
    entry->setCheckable(true);
    return entry;
}

} // namespace

void fillStatusMenu(QMenu &menu, const ResourceModel &rows, QLineEdit &filter)
{
    QStringList words = filter.text().split(u' ', Qt::SkipEmptyParts);
    words.removeIf([](const QString &word) { return word.startsWith("status:"_L1) || word.startsWith("is:"_L1); });
    const auto offer = [&](const QString &text, const QString &word) {
        menu.addAction(withoutMnemonics(text), &filter,
                       [&filter, all = QStringList(words) << word] { filter.setText(all.join(u' ').trimmed()); });
    };
    offer(Tr::tr("Any status"), {});
    offer(Tr::tr("Failing or not ready"), u"is:unhealthy"_s);
    menu.addSeparator();
    const QMap<QString, int> counts = rows.statusCounts();
    for (auto status = counts.begin(); status != counts.end() && menu.actions().size() < 30; ++status)
        offer(u"%1\t%L2"_s.arg(status.key()).arg(status.value()),
              "status:"_L1 + status.key().section(u' ', 0, 0).section(u',', -1).left(100));
}

void fillColumnMenu(QMenu &menu, TableColumns &columns)
{
    for (const int column : columns.inOrder().mid(0, 40)) {
        QAction *entry = addColumnEntry(menu, columns, column,
                                        [&columns](int now) { columns.setShown(now, !columns.isShown(now)); });
        entry->setChecked(columns.isShown(column));
        entry->setEnabled(column != columns.mainColumn());
    }
}

void fillSortMenu(QMenu &menu, TableColumns &columns)
{
    for (const int column : columns.inOrder().mid(0, 40)) {
        if (columns.isShown(column))
            addColumnEntry(menu, columns, column, [&columns](int now) {
                columns.sortBy(now);
            })->setChecked(column == columns.sortColumn());
    }
}

} // namespace Podhatch
