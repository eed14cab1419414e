#include "ui/features/forwards/forwardlist.h"

#include "core/base/text.h"
#include "ui/commands/desk.h"
#include "ui/features/forwards/forwardrow.h"
#include "ui/features/forwards/savedforwarddialog.h"

namespace Podhatch {

namespace {

std::optional<Error> absenceOfContext(const KubeConfig &config, const ContextId &id)
{
    if (config.find(id))
        return {};
    // Another server is another cluster, which must not get this port's traffic unasked.
    const bool hasMoved = std::ranges::any_of(
        config.contexts, [&id](const Context &each) { return each.id.name == id.name && each.id.file == id.file; });
    const QString message =
        hasMoved
            ? ForwardList::tr("The context \"%1\" no longer leads to %2.").arg(printable(id.name), printable(id.server))
            : ForwardList::tr("The context \"%1\" of %2 is not there.").arg(printable(id.name), printable(id.file));
    return Error(Error::Kind::NotFound, message, ForwardList::tr("Edit the forward to choose a context."));
}

// The page may be out of sight, and a forward that was started there or with the window has no row of its own.
class TroubledForwardsRow : public ActivityRow
{
public:
    explicit TroubledForwardsRow(const QStringList &names)
        : ActivityRow(ForwardList::tr("Saved port-forwards"))
    {
        setObjectName("troubledForwards");
        say("forwards", Tone::Warning,
            ForwardList::tr("Not forwarding: %1").arg(names.join(QLatin1String(", "))) + u'\n'
                + ForwardList::tr("See why under Port-forwards."));
        addDismissButton(ForwardList::tr("Dismiss"), [this] { deleteLater(); });
    }
};

} // namespace

bool ForwardList::Entry::hasTrouble() const
{
    return isWanted && (running ? running->status().state.error.has_value() : noContext.has_value());
}

ForwardList &ForwardList::of(Desk &desk)
{
    auto *list = desk.findChild<ForwardList *>(QString(), Qt::FindDirectChildrenOnly);
    return list ? *list : *new ForwardList(desk);
}

ForwardList::ForwardList(Desk &desk)
    : QObject(&desk)
    , m_desk(desk)
{
    m_announcement.setSingleShot(true);
    m_announcement.callOnTimeout(this, &ForwardList::changed);
    m_announcement.callOnTimeout(this, &ForwardList::reportTrouble);
    connect(&desk.workspace().settings(), &Settings::changed, this, [this](const QString &key) {
        if (key == SavedForward::settingsKey)
            readSettings();
    });
    connect(&desk.workspace().kubeConfigs(), &KubeConfigStore::changed, this, [this] { followContexts(); });
    readSettings();
    for (Entry &entry : m_entries)
        entry.isWanted = entry.forward.startsWithWindow;
    QTimer::singleShot(0, this, [this] { followContexts(); });
}

QStringList ForwardList::groups() const
{
    QStringList names;
    for (const Entry &entry : m_entries) {
        if (!entry.forward.group.isEmpty())
            names.append(entry.forward.group);
    }
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    return names;
}

int ForwardList::runningCount() const
{
    return int(std::ranges::count_if(m_entries, [](const Entry &entry) { return !entry.running.isNull(); }));
}

void ForwardList::startUnsaved(const ForwardRequest &request)
{
    const SavedForward forward = SavedForward::of(request);
    launch(*m_entries.insert(forward.id, {.forward = forward, .isWanted = true}), request, Row::UnderActivity);
}

void ForwardList::saveAndStart(const SavedForward &forward, const ClusterPtr &cluster)
{
    save(forward);
    if (m_entries.contains(forward.id))
        start(forward.id, Row::UnderActivity);
    else // Damaged settings take no change. The row then says why nothing connects.
        startUnsaved(forward.request(cluster));
}

void ForwardList::start(const QString &id, Row row)
{
    const auto entry = m_entries.find(id);
    if (entry == m_entries.end() || entry->unreadable)
        return;
    if (entry->running && entry->running->status().state.error)
        entry->running->retry();
    entry->isWanted = true;
    followContexts(row);
}

void ForwardList::stop(const QString &id)
{
    const auto entry = m_entries.find(id);
    if (entry == m_entries.end())
        return;
    halt(*entry);
    entry->isWanted = false;
    if (!entry->isSaved)
        m_entries.erase(entry);
    m_announcement.start();
}

void ForwardList::remove(const QString &id)
{
    stop(id);
    if (m_entries.contains(id))
        SavedForward::remove(m_desk.workspace().settings(), id);
}

void ForwardList::save(const SavedForward &forward, bool carriesOn)
{
    if (const auto entry = m_entries.find(forward.id); carriesOn && entry != m_entries.end())
        entry->forward = forward;
    forward.store(m_desk.workspace().settings());
}

void ForwardList::edit(const QString &id, QWidget *window)
{
    const Entry entry = m_entries.value(id);
    if (entry.forward.id.isEmpty() || entry.unreadable)
        return;
    SavedForward proposed = entry.forward;
    const bool isNew = !entry.isSaved && entry.running;
    if (isNew && entry.running->status().localPort > 0)
        proposed.localPort = entry.running->status().localPort;
    auto *dialog =
        new SavedForwardDialog(proposed, m_desk.workspace().kubeConfigs().config().contexts, groups(), window);
    if (isNew)
        dialog->proposeLastingTarget(entry.running->request().object);
    connect(dialog, &SavedForwardDialog::saved, this, &ForwardList::save);
    dialog->open();
}

void ForwardList::readSettings()
{
    const QMap<QString, Result<SavedForward>> stored = SavedForward::all(m_desk.workspace().settings());
    // What another running copy deletes goes on running here, unsaved.
    for (auto entry = m_entries.begin(); entry != m_entries.end();) {
        entry->isSaved = stored.contains(entry.key());
        entry = entry->isSaved || entry->running ? std::next(entry) : m_entries.erase(entry);
    }
    for (auto each = stored.begin(); each != stored.end(); ++each) {
        Entry &entry = m_entries[each.key()];
        const Result<SavedForward> &forward = each.value();
        if (!forward || !forward->leadsTheSameWayAs(entry.forward))
            halt(entry);
        entry.isSaved = true;
        entry.isWanted = entry.isWanted && forward;
        entry.forward = forward ? *forward : SavedForward{.id = each.key()};
        entry.unreadable = forward ? std::nullopt : std::optional(forward.error());
    }
    followContexts();
}

void ForwardList::followContexts(Row row)
{
    m_announcement.start();
    Workspace &workspace = m_desk.workspace();
    if (!workspace.kubeConfigs().isLoaded())
        return;
    const KubeConfig &config = workspace.kubeConfigs().config();
    for (Entry &entry : m_entries) {
        if (!entry.isSaved || entry.unreadable) {
            entry.noContext.reset();
            continue;
        }
        // A file that is half edited has not lost its contexts.
        const bool isSpared = entry.running && !config.problems.isEmpty();
        entry.noContext = isSpared ? std::nullopt : absenceOfContext(config, entry.forward.context);
        if (entry.noContext)
            halt(entry);
        else if (entry.isWanted && !entry.running)
            launch(entry, entry.forward.request(workspace.cluster(entry.forward.context)), row);
    }
}

void ForwardList::launch(Entry &entry, const ForwardRequest &request, Row row)
{
    const QString id = entry.forward.id;
    if (row == Row::None) {
        entry.running = new PortForward(request, this);
        entry.holder = entry.running.data();
    } else {
        auto *activity = new ForwardRow(request);
        entry.running = &activity->forward();
        entry.holder = activity;
        activity->setOffersToSave(!entry.isSaved);
        connect(this, &ForwardList::changed, activity,
                [this, id, activity] { activity->setOffersToSave(!m_entries.value(id).isSaved); });
        connect(activity, &ForwardRow::saveRequested, this, [this, id, activity] { edit(id, activity->window()); });
        connect(entry.running, &QObject::destroyed, this, [this, id] {
            m_entries[id].holder.clear(); // The row is on its way out.
            stop(id);
        });
        m_desk.addRow(activity);
    }
    connect(entry.running, &PortForward::changed, &m_announcement, qOverload<>(&QTimer::start));
    m_announcement.start();
}

void ForwardList::reportTrouble()
{
    QStringList names;
    for (const Entry &entry : std::as_const(m_entries)) {
        if (entry.hasTrouble() && !qobject_cast<ForwardRow *>(entry.holder.data()))
            names.append(entry.forward.name);
    }
    names.sort();
    if (std::exchange(m_troubled, names) == names)
        return;
    delete m_troubleRow;
    if (names.isEmpty())
        return;
    auto *row = new TroubledForwardsRow(names);
    m_troubleRow = row;
    m_desk.addRow(row);
}

// At once, so that its port is free for whatever starts next.
void ForwardList::halt(Entry &entry)
{
    if (entry.running)
        entry.running->disconnect(this);
    delete entry.holder;
}

} // namespace Podhatch
