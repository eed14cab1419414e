#include "core/base/text.h"
#include "ui/commands/desk.h"
#include "ui/features/logs/logpane.h"
#include "ui/features/logs/logtab.h"
#include "ui/features/logs/logview.h"
#include "ui/kit/widgets.h"
#include "ui/views/resourcebrowser.h"

#include <QComboBox>
#include <QMenu>

using namespace Qt::StringLiterals;

// What a LogTab does to span clusters.
namespace Podhatch {

QList<ObjectRef> LogTab::objectsIn(const ClusterPtr &cluster) const
{
    QList<ObjectRef> objects = m_objects;
    objects.removeIf([&cluster](const ObjectRef &object) { return object.cluster != cluster; });
    return objects;
}

Subject LogTab::subject() const
{
    const QList<LogFeeds::Source> &sources = m_feeds->sources();
    const qint64 current = m_feeds->parts().size() > 1 ? m_pane->view().caret() : -1;
    const ClusterPtr cluster =
        current < 0 ? m_objects.first().cluster : sources.at(m_document.buffer().at(current).source).cluster;
    const QString container = m_containers->currentData().toString();
    Subject subject = Subject::of(objectsIn(cluster), container);
    if (!subject.containers.isEmpty())
        return subject;
    // The log of a workload stands for the pods that it reads.
    for (const LogFeeds::Source &source : sources) {
        const ContainerRef pod{source.container.namespaceName, source.container.pod, container};
        if (source.cluster == cluster && !subject.containers.contains(pod))
            subject.containers.append(pod);
    }
    return subject;
}

QList<ContextId> LogTab::contexts() const
{
    QList<ContextId> ids;
    for (const ClusterPtr &cluster : clustersOf(m_objects))
        ids.append(cluster->id());
    return ids;
}

Subject LogTab::distinctObjects() const
{
    QList<ObjectRef> distinct;
    for (const ObjectRef &object : m_objects) {
        const auto isAlike = [&object](const ObjectRef &other) {
            return other.kind.kind == object.kind.kind && other.namespaceName == object.namespaceName
                && other.name == object.name;
        };
        if (std::ranges::none_of(distinct, isAlike))
            distinct.append(object);
    }
    // A pod that was joined by its workload from another context is named by that workload.
    if (std::ranges::any_of(distinct, [](const ObjectRef &object) { return !object.kind.isPods(); }))
        distinct.removeIf([](const ObjectRef &object) { return object.kind.isPods(); });
    return Subject::of(distinct);
}

void LogTab::updateTitle()
{
    const Subject subject = distinctObjects();
    titleTabFor(*this, subject);
    QStringList names;
    for (const ContextId &id : contexts())
        names.append(contextName(m_workspace, id));
    const QString all = names.join(", "_L1);
    setWindowTitle(u"%1 · %2"_s.arg(subject.name(), all));
    describeTab(*this, u"%1 · %2 · %3"_s.arg(subject.name(), printable(namespacesOf(m_objects).join(", "_L1)), all));
}

void LogTab::chooseContexts()
{
    auto *menu = new QMenu(this);
    menu->setObjectName("logContextsMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QList<ContextId> shown = contexts();
    QList<ContextId> all = shown;
    for (const Context &context : m_workspace.kubeConfigs().config().contexts) {
        if (!shown.contains(context.id))
            all.append(context.id);
    }
    for (const ContextId &id : std::as_const(all)) {
        const bool isShown = shown.contains(id);
        QAction *action = menu->addAction(withoutMnemonics(contextName(m_workspace, id)), this,
                                          [this, id, isShown] { isShown ? removeContext(id) : addContext(id); });
        action->setCheckable(true);
        action->setChecked(isShown);
        action->setEnabled(isShown ? shown.size() > 1 : shown.size() < mostContexts);
    }
    const auto *button = findChild<QWidget *>(u"logContextsButton"_s);
    menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
}

void LogTab::addContext(const ContextId &id)
{
    // A cluster that is down cannot say what its pods belong to, so one that is well is asked.
    const QList<LogFeeds::Part> &parts = m_feeds->parts();
    const auto well = std::ranges::find_if(parts, [](const LogFeeds::Part &part) { return !part.state.error; });
    const QList<ObjectRef> model = objectsIn((well == parts.end() ? parts.first() : *well).cluster);
    fetchCounterparts(model, m_workspace.cluster(id), this)->then([this, id](const Result<QList<ObjectRef>> &objects) {
        if (contexts().contains(id) || contexts().size() >= mostContexts)
            return;
        m_objects += *objects;
        m_feeds->add(*objects);
        updateTitle();
    });
}

void LogTab::removeContext(const ContextId &id)
{
    if (contexts().size() < 2)
        return;
    m_objects.removeIf([&id](const ObjectRef &object) { return object.cluster->id() == id; });
    restart();
    updateTitle();
}

} // namespace Podhatch
