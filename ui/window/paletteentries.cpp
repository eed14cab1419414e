#include "ui/window/paletteentries.h"

#include "core/base/text.h"

namespace Podhatch {

namespace {

// The view may be closed while the palette is open.
template<typename Call>
std::function<void()> inView(ContextView &view, Call call)
{
    return [kept = QPointer(&view), call] {
        if (kept)
            call(*kept);
    };
}

CommandPalette::Entry entryFor(ContextView &view, const std::shared_ptr<ResourceKind> &kind, const TableRow &row)
{
    return {row.name == row.cells.value(0) ? row.name : printable(row.name),
            printable(kind->kind),
            "pod",
            inView(view,
                   [kind, space = row.namespaceName, name = row.name](ContextView &open) {
                       open.showObject({open.cluster(), *kind, space, name});
                   }),
            {},
            printable(row.namespaceName)};
}

} // namespace

void addEntriesOf(ContextView &view, CommandPalette &palette)
{
    palette.addCommands(view.usableActions());
    QList<CommandPalette::Entry> entries;
    for (const ResourceKind &kind : view.kinds()) {
        if (kind.isPreferred && kind.allows(u"list")) {
            const auto show = [kind](ContextView &open) {
                open.showKind(kind);
                open.setFocus();
            };
            entries.append({kind.title(), CommandPalette::tr("Kind"), "layers", inView(view, show), kind.otherNames,
                            printable(kind.group)});
        }
    }
    for (const QString &name : QStringList{QString()} + view.knownNamespaces()) {
        entries.append({name.isEmpty() ? CommandPalette::tr("All namespaces") : printable(name),
                        CommandPalette::tr("Namespace"), "folder", inView(view, [name](ContextView &open) {
                            open.showNamespaces(name.isEmpty() ? QStringList() : QStringList{name});
                        })});
    }
    const ResourceModel &rows = view.browser().rows();
    const bool hasAllPods = view.place().kind.isPods() && !view.place().scope && rows.rowCount() == rows.totalCount();
    const auto shownKind = std::make_shared<ResourceKind>(view.place().kind);
    for (int row = 0; row < rows.rowCount() && (hasAllPods || !shownKind->isPods()); ++row)
        entries.append(entryFor(view, shownKind, rows.row(row)));
    palette.addEntries(entries);

    for (const ResourceQuery &query :
         hasAllPods ? QList<ResourceQuery>() : Place{ResourceKind::pods(), view.place().namespaces}.queries()) {
        listTable(view.cluster(), query, &palette)->then([&palette, kept = QPointer(&view)](const Result<Table> &pods) {
            const auto kind = std::make_shared<ResourceKind>(ResourceKind::pods());
            QList<CommandPalette::Entry> found;
            for (const TableRow &row : pods &&kept ? pods->rows : QList<TableRow>())
                found.append(entryFor(*kept, kind, row));
            palette.addEntries(found);
        });
    }
}

} // namespace Podhatch
