#include "ui/window/paletteentries.h"

#include "core/base/text.h"
#include "core/resources/events.h"
#include "core/resources/namesearch.h"
#include "ui/features/browser/sidebarlook.h"

using namespace Qt::StringLiterals;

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

CommandPalette::Objects objectsOf(const QPointer<ContextView> &view, const ResourceKind &kind,
                                  const QList<NameList::Name> &names)
{
    return {printable(kind.kind), iconNameOfKind(kind.id()), names, [view, kind](const NameList::Name &name) {
                if (view)
                    view->showObject({view->cluster(), kind, name.namespaceName, name.name});
            }};
}

void reportProgress(const NameSearch &search, const QString &where, CommandPalette &palette)
{
    if (search.isRunning()) {
        palette.setProgress(true, CommandPalette::tr("Searching the objects in %1…").arg(where));
        return;
    }
    if (search.failure()) {
        palette.setProgress(false, CommandPalette::tr("Objects may be missing. %1").arg(search.failure()->message),
                            Tone::Bad);
        return;
    }
    QStringList parts{CommandPalette::tr("Objects are from %1.").arg(where)};
    if (!search.cutShort().isEmpty())
        parts << CommandPalette::tr("There are too many %1 to search them all.").arg(search.cutShort().join(", "_L1));
    if (search.forbidden().size() > 3)
        parts << CommandPalette::tr("You may not list %1 of the kinds.").arg(search.forbidden().size());
    else if (!search.forbidden().isEmpty())
        parts << CommandPalette::tr("You may not list %1.").arg(search.forbidden().join(", "_L1));
    palette.setProgress(false, parts.join(u' '), search.cutShort().isEmpty() ? Tone::Muted : Tone::Warning);
}

// The table has the names of its own kind, unless it shows only some of them. The server is asked for the others.
void searchObjects(ContextView &view, CommandPalette &palette)
{
    const Place &place = view.place();
    const ResourceModel &rows = view.browser().rows();
    const bool hasAll = !place.scope && rows.parts().size() == 1 && rows.rowCount() == rows.totalCount()
                     && rows.state().phase == WatchState::Phase::Live;
    QList<ResourceKind> kinds = NameSearch::commonKinds(view.kinds());
    kinds.removeAll(place.kind);
    if (!isEvents(place.kind) && hasAll) {
        QList<NameList::Name> names;
        names.reserve(rows.rowCount());
        for (int row = 0; row < rows.rowCount(); ++row)
            names.append({rows.row(row).namespaceName, rows.row(row).name});
        palette.addObjects(objectsOf(&view, place.kind, names));
    } else if (!isEvents(place.kind)) {
        kinds.prepend(place.kind);
    }

    QList<ResourceQuery> queries;
    for (const ResourceKind &kind : std::as_const(kinds))
        queries += Place{kind, place.namespaces}.queries();
    const QString where =
        place.namespaces.isEmpty() ? CommandPalette::tr("all namespaces") : printable(place.namespaces.join(", "_L1));
    auto *search = new NameSearch(view.cluster(), queries, &palette);
    QObject::connect(search, &NameSearch::found, &palette,
                     [&palette, kept = QPointer(&view)](const ResourceKind &kind, const QList<NameList::Name> &names) {
                         palette.addObjects(objectsOf(kept, kind, names));
                     });
    QObject::connect(search, &NameSearch::changed, &palette,
                     [&palette, search, where] { reportProgress(*search, where, palette); });
    reportProgress(*search, where, palette);
}

QList<CommandPalette::Entry> pinEntries(ContextView &view)
{
    QList<CommandPalette::Entry> entries;
    for (const Pin &pin : view.pins()) {
        const auto show = [pin](ContextView &open) {
            open.showPin(pin);
            open.setFocus();
        };
        entries.append(
            {pin.title(*pin.kindAmong(view.kinds())), CommandPalette::tr("Pinned"), "pin", inView(view, show)});
    }
    return entries;
}

} // namespace

void addEntriesOf(ContextView &view, CommandPalette &palette)
{
    palette.addEntries(pinEntries(view));
    palette.addCommands(view.usableActions());
    QList<CommandPalette::Entry> entries;
    for (const PageKind &page : view.pages().kinds()) {
        const auto show = [id = page.id](ContextView &open) {
            open.showPage(id);
            open.setFocus();
        };
        entries.append({page.title, CommandPalette::tr("Page"), page.icon, inView(view, show)});
    }
    for (const ResourceKind &kind : view.kinds()) {
        if (kind.isPreferred && kind.allows(u"list")) {
            const auto show = [kind](ContextView &open) {
                open.showKind(kind);
                open.setFocus();
            };
            entries.append({kind.title(), CommandPalette::tr("Kind"), iconNameOfKind(kind.id()), inView(view, show),
                            kind.otherNames, printable(kind.group)});
        }
    }
    for (const QString &name : QStringList{QString()} + view.knownNamespaces()) {
        entries.append({name.isEmpty() ? CommandPalette::tr("All namespaces") : printable(name),
                        CommandPalette::tr("Namespace"), "folder", inView(view, [name](ContextView &open) {
                            open.showNamespaces(name.isEmpty() ? QStringList() : QStringList{name});
                        })});
    }
    palette.addEntries(entries);
    QObject::connect(&palette, &CommandPalette::typingBegan, &view,
                     [&view, &palette] { searchObjects(view, palette); });
}

} // namespace Podhatch
