#include "ui/window/windowmemory.h"

#include <QAction>

using namespace Qt::StringLiterals;

namespace Podhatch {

void WindowMemory::restore(QWidget &window, QSplitter &rows, Explorer &explorer, const ActionSet &actions) const
{
    const QJsonValue stored = m_workspace.settings().value(u"window");
    const auto bytes = [&stored](QStringView key) { return QByteArray::fromBase64(stored[key].toString().toLatin1()); };
    window.restoreGeometry(bytes(u"geometry"));
    rows.restoreState(bytes(u"rows"));
    explorer.restoreState(bytes(u"columns"));
    if (!stored[u"sidebar"].toBool(true))
        actions.action(Explorer::sidebarId)->trigger();
    if (!stored[u"details"].toBool(true))
        actions.action(Explorer::detailsId)->trigger();
}

void WindowMemory::store(const QWidget &window, const QSplitter &rows, const Explorer &explorer,
                         const ActionSet &actions)
{
    Settings &settings = m_workspace.settings();
    if (!settings.isSound())
        return;
    const auto text = [](const QByteArray &bytes) { return QString::fromLatin1(bytes.toBase64()); };
    settings.set(u"window"_s, QJsonObject{{u"geometry"_s, text(window.saveGeometry())},
                                          {u"rows"_s, text(rows.saveState())},
                                          {u"columns"_s, text(explorer.saveState())},
                                          {u"sidebar"_s, actions.action(Explorer::sidebarId)->isChecked()},
                                          {u"details"_s, actions.action(Explorer::detailsId)->isChecked()}});
    const Result<Context> current = m_workspace.kubeConfigs().config().select({});
    if (const ContextView *view = explorer.current())
        settings.set(u"lastContext"_s, QJsonObject{{u"shown"_s, view->cluster()->id().key()},
                                                   {u"current"_s, current ? current->id.key() : QString()}});
}

Result<Context> WindowMemory::context() const
{
    const KubeConfig &config = m_workspace.kubeConfigs().config();
    Result<Context> current = config.select({});
    const QJsonValue last = m_workspace.settings().value(u"lastContext");
    if (last[u"current"].toString() != (current ? current->id.key() : QString()))
        return current;
    const auto found = std::ranges::find(config.contexts, last[u"shown"].toString(),
                                         [](const Context &each) { return each.id.key(); });
    return found == config.contexts.end() ? current : *found;
}

} // namespace Podhatch
