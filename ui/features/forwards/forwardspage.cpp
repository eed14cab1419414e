#include "ui/features/forwards/forwardspage.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "ui/commands/desk.h"
#include "ui/features/forwards/forwardrow.h"
#include "ui/kit/keyrules.h"
#include "ui/kit/notice.h"
#include "ui/kit/painting.h"
#include "ui/kit/toolrow.h"
#include "ui/views/lists/rowlist.h"

#include <QMenu>
#include <QPushButton>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

std::optional<Error> errorOfForward(const ForwardList::Entry &entry)
{
    if (entry.running)
        return entry.running->status().state.error;
    return entry.unreadable ? entry.unreadable : entry.noContext;
}

std::pair<QString, Health> statusOfForward(const ForwardList::Entry &entry)
{
    if (entry.unreadable)
        return {ForwardsPage::tr("Unreadable"), Health::Bad};
    if (!entry.isWanted)
        return {ForwardsPage::tr("Stopped"), Health::Done};
    if (entry.noContext)
        return {ForwardsPage::tr("No context"), Health::Bad};
    const ForwardStatus status = entry.running ? entry.running->status() : ForwardStatus();
    if (status.state.phase == WatchState::Phase::Live)
        return {ForwardsPage::tr("Running"), status.lastFailure ? Health::Waiting : Health::Good};
    if (!status.state.error)
        return {ForwardsPage::tr("Connecting"), Health::Waiting};
    if (status.state.phase == WatchState::Phase::Stopped)
        return {ForwardsPage::tr("Failed"), Health::Bad};
    return {status.localPort == 0 ? ForwardsPage::tr("Port not free") : ForwardsPage::tr("Waiting"), Health::Waiting};
}

QString detailsOfForward(const ForwardList::Entry &entry)
{
    if (const std::optional<Error> error = errorOfForward(entry))
        return error->message;
    if (!entry.running || entry.running->status().state.phase != WatchState::Phase::Live)
        return {};
    const ForwardStatus &status = entry.running->status();
    return status.lastFailure ? status.lastFailure->message
                              : u"%1 · %2"_s.arg(trafficOf(status), printable(status.pod));
}

TableRow rowOfForward(const ForwardList::Entry &entry)
{
    const SavedForward &forward = entry.forward;
    const auto [status, health] = statusOfForward(entry);
    TableRow row;
    row.uid = forward.id;
    row.name = entry.unreadable ? printable(bounded(forward.id, SavedForward::longestName)) : forward.name;
    row.health = health;
    if (entry.unreadable) {
        row.cells = {row.name, {}, status, {}, {}, {}, {}, detailsOfForward(entry)};
        return row;
    }
    const quint16 port =
        entry.running && entry.running->status().localPort > 0 ? entry.running->status().localPort : forward.localPort;
    const QString saved = forward.startsWithWindow ? ForwardsPage::tr("With the window") : ForwardsPage::tr("By hand");
    row.cells = {
        row.name,
        forward.group,
        status,
        port > 0 ? u"127.0.0.1:%1"_s.arg(port) : ForwardsPage::tr("Any free port"),
        printable(u"%1/%2/%3:%4"_s.arg(forward.namespaceName, forward.kind.word(), forward.objectName, forward.port)),
        printable(forward.context.name),
        entry.isSaved ? saved : ForwardsPage::tr("Not saved"),
        detailsOfForward(entry)};
    return row;
}

} // namespace

ForwardsPage::ForwardsPage(Desk &desk)
    : m_desk(desk)
    , m_forwards(ForwardList::of(desk))
{
    connect(&m_forwards, &ForwardList::changed, this, [this] {
        updateBadge();
        if (isStarted())
            refresh();
    });
    updateBadge();
}

void ForwardsPage::setFilter(const QString &text)
{
    m_filter = text;
    if (m_list)
        m_list->setFilter(text);
}

ResourceTable *ForwardsPage::table() const
{
    return m_list ? &m_list->table() : nullptr;
}

void ForwardsPage::start()
{
    if (!m_list)
        build();
    refresh();
}

void ForwardsPage::build()
{
    m_actions = new ActionSet(m_desk, Scope::Forwards, this);
    m_list = new RowList(m_desk, u"forwards"_s, tr("Port-forwards"));
    m_list->table().columns().setMainColumn(u"Details"_s);
    m_list->sortBy(u"Group"_s);
    m_list->setColumns({{u"Name"_s},
                        {u"Group"_s},
                        {u"Status"_s},
                        {u"Local address"_s},
                        {u"Target"_s},
                        {u"Context"_s},
                        {u"Starts"_s},
                        {u"Details"_s}});
    m_list->setFilter(m_filter);
    m_question = new Notice(Notice::Form::Banner);
    m_question->setObjectName("forwardsQuestion");
    auto *bar = new ToolRow;
    m_actions->addButtonsTo(*bar);
    bar->add(new QWidget, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_question);
    bar->show();
    m_list->show();
    const bool hadFocus = hasFocus();
    setFocusProxy(m_list);
    if (hadFocus)
        setFocus();

    auto *menu = new QMenu(this);
    menu->setObjectName("forwardsMenu");
    m_actions->addTo(*menu);
    ResourceTable *rows = &m_list->table();
    rows->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(rows, &QWidget::customContextMenuRequested, menu,
            [rows, menu](QPoint at) { menu->popup(rows->viewport()->mapToGlobal(at)); });
    connect(m_list, &RowList::countChanged, this, &ContextPage::countChanged);
    connect(m_list, &RowList::filterRejected, this, &ContextPage::filterRejected);
    connect(m_list, &RowList::selectionChanged, this, &ForwardsPage::followSelection, Qt::QueuedConnection);
    connect(m_list, &RowList::retryRequested, this, [this] { setRunning(selection(), true); });
    connect(m_list, &RowList::activated, this, [this](const QString &id) {
        m_forwards.entries().value(id).isWanted ? m_forwards.stop(id) : m_forwards.start(id);
    });
}

void ForwardsPage::updateBadge()
{
    const qsizetype started = std::ranges::count_if(m_forwards.entries(), &Entry::isWanted);
    const qsizetype troubled = std::ranges::count_if(m_forwards.entries(), &Entry::hasTrouble);
    if (troubled > 0)
        setBadge({started, Tone::Warning, tr("%1 started, %2 not working").arg(started).arg(troubled)});
    else
        setBadge({started, Tone::Muted, started > 0 ? tr("%1 running").arg(started) : QString()});
}

void ForwardsPage::refresh()
{
    QList<TableRow> rows;
    for (const Entry &entry : m_forwards.entries())
        rows.append(rowOfForward(entry));
    m_list->setRows(rows, {"forwards", tr("No port-forwards"),
                           tr("Select a service, a workload or a pod, and choose Forward a port. You can save the "
                              "forward there, and have it start with the window.")});
    followSelection();
}

void ForwardsPage::followSelection()
{
    const QList<Entry> selected = selection();
    const QList<Entry> groups = groupsOfSelection();
    const auto canStart = [](const Entry &entry) {
        return !entry.unreadable && (!entry.isWanted || entry.hasTrouble());
    };
    const auto canChange = [](const Entry &entry) { return entry.isSaved && !entry.unreadable; };
    const Entry only = selected.size() == 1 ? selected.first() : Entry();
    const bool listens = only.running && only.running->status().localPort > 0;
    const auto enable = [this](const char *id, bool isEnabled) { m_actions->action(id)->setEnabled(isEnabled); };
    enable("forwards.start", std::ranges::any_of(selected, canStart));
    enable("forwards.stop", std::ranges::any_of(selected, &Entry::isWanted));
    enable("forwards.startGroup", std::ranges::any_of(groups, canStart));
    enable("forwards.stopGroup", std::ranges::any_of(groups, &Entry::isWanted));
    enable("forwards.open", listens);
    enable("forwards.copy", listens);
    enable("forwards.edit", selected.size() == 1 && !only.unreadable);
    enable("forwards.withWindow", !selected.isEmpty() && std::ranges::all_of(selected, canChange));
    enable("forwards.delete", std::ranges::any_of(selected, &Entry::isSaved));
    m_actions->action("forwards.edit")->setText(only.running && !only.isSaved ? tr("Save…") : tr("Edit…"));
    m_actions->action("forwards.withWindow")
        ->setChecked(!selected.isEmpty() && std::ranges::all_of(selected, [](const Entry &entry) {
            return entry.forward.startsWithWindow;
        }));
    // The cell may have no room for all of it, and has none for its remedies.
    m_list->setError(errorOfForward(only), listens ? only.running->request().object.cluster : nullptr,
                     only.forward.namespaceName);
}

QList<ForwardsPage::Entry> ForwardsPage::selection() const
{
    QList<Entry> entries;
    for (const QString &id : m_list->selectedIds()) {
        if (m_forwards.entries().contains(id))
            entries.append(m_forwards.entries().value(id));
    }
    return entries;
}

// Also the members that the filter hides.
QList<ForwardsPage::Entry> ForwardsPage::groupsOfSelection() const
{
    QSet<QString> groups;
    for (const Entry &entry : selection())
        groups.insert(entry.forward.group);
    QList<Entry> members = m_forwards.entries().values();
    members.removeIf([&groups](const Entry &entry) {
        return entry.forward.group.isEmpty() || !groups.contains(entry.forward.group);
    });
    return members;
}

void ForwardsPage::setRunning(const QList<Entry> &entries, bool runs)
{
    for (const Entry &entry : entries)
        runs ? m_forwards.start(entry.forward.id) : m_forwards.stop(entry.forward.id);
    m_list->setFocus(); // The button that has it is about to be disabled.
}

void ForwardsPage::setStartsWithWindow(bool starts)
{
    for (Entry entry : selection()) {
        entry.forward.startsWithWindow = starts;
        m_forwards.save(entry.forward);
    }
}

void ForwardsPage::askToDelete()
{
    QList<Entry> doomed = selection();
    doomed.removeIf([](const Entry &entry) { return !entry.isSaved; });
    if (doomed.isEmpty())
        return;
    m_question->present("warning", Tone::Warning,
                        doomed.size() == 1
                            ? tr("Delete the saved forward \"%1\"?").arg(rowOfForward(doomed.first()).name)
                            : tr("Delete %1 saved forwards?").arg(doomed.size()),
                        tr("What is running stops. Nothing changes in the cluster."));
    const auto close = [this] {
        m_list->setFocus();
        m_question->hide();
    };
    makeDestructive(*m_question->addButton(tr("Delete"), "confirmDeleteButton", [this, doomed, close] {
        for (const Entry &entry : doomed)
            m_forwards.remove(entry.forward.id);
        close();
    }));
    focusSoon(m_question->addButton(tr("Cancel"), "dismissButton", close));
}

PageKind forwardsPage()
{
    return {
        .id = PageId::forwards,
        .title = ForwardsPage::tr("Port-forwards"),
        .icon = "forwards",
        .section = PageKind::Section::Network,
        .hasFilter = true,
        .isMadeAtOnce = true,
        .make = [](Desk &desk, const ClusterPtr &) -> ContextPage * { return new ForwardsPage(desk); },
    };
}

} // namespace Podhatch
