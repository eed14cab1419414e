#include "ui/window/windowmemory.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

void WindowMemory::restore(QWidget &window, Explorer &explorer) const
{
    const QJsonValue stored = m_workspace.settings().value(u"window");
    const auto bytes = [&stored](QStringView key) { return QByteArray::fromBase64(stored[key].toString().toLatin1()); };
    window.restoreGeometry(bytes(u"geometry"));
    explorer.restore(bytes(u"columns"), bytes(u"rows"));
    explorer.want(Frame::Side::Details, stored[u"details"].toBool(true));
    explorer.want(Frame::Side::Sidebar, stored[u"sidebar"].toBool(true)); // Last, so that a narrow window shows it.
}

void WindowMemory::store(const QWidget &window, const Explorer &explorer, const QStringList &waitingContexts)
{
    Settings &settings = m_workspace.settings();
    if (!settings.isSound())
        return;
    const auto text = [](const QByteArray &bytes) { return QString::fromLatin1(bytes.toBase64()); };
    settings.set(u"window"_s, QJsonObject{{u"geometry"_s, text(window.saveGeometry())},
                                          {u"rows"_s, text(explorer.saveRows())},
                                          {u"columns"_s, text(explorer.saveState())},
                                          {u"sidebar"_s, explorer.wants(Frame::Side::Sidebar)},
                                          {u"details"_s, explorer.wants(Frame::Side::Details)}});
    QStringList open;
    for (const ContextId &id : explorer.connections().keys())
        open.append(id.key());
    open.sort();
    settings.set(u"openContexts"_s,
                 QJsonArray::fromStringList((open + waitingContexts).mid(0, Explorer::maximumContexts)));
    const Result<Context> current = m_workspace.kubeConfigs().config().select({});
    if (const ContextView *view = explorer.current())
        settings.set(u"lastContext"_s, QJsonObject{{u"shown"_s, view->cluster()->id().key()},
                                                   {u"current"_s, current ? current->id.key() : QString()}});
}

QStringList WindowMemory::openContexts() const
{
    const QJsonArray stored = m_workspace.settings().value(u"openContexts").toArray();
    QStringList keys;
    for (qsizetype index = 0; index < std::min(stored.size(), Explorer::maximumContexts); ++index)
        keys.append(stored.at(index).toString());
    keys.removeAll(QString());
    return keys;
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
