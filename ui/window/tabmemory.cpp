#include "ui/window/tabmemory.h"

#include "ui/commands/desk.h"
#include "ui/features/tabs/waitingtab.h"
#include "ui/window/tooltabs.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

void TabMemory::restore(bool expectsTab)
{
    const QJsonArray stored = m_desk.workspace().settings().value(u"tabs").toArray();
    const QList<TabKind> kinds = allTabKinds();
    QWidget *current = nullptr;
    for (qsizetype index = 0; index < std::min(stored.size(), maximumTabs); ++index) {
        const QJsonValue json = stored.at(index);
        const std::optional<SavedTab> saved = SavedTab::fromJson(json);
        const auto kind = std::ranges::find_if(
            kinds, [&saved](const TabKind &each) { return saved && saved->kind == QLatin1String(each.id); });
        if (kind == kinds.end())
            continue;
        auto *waiting = new WaitingTab(m_desk, *kind, *saved);
        QObject::connect(waiting, &WaitingTab::rebuilt, &m_tabs,
                         [tabs = &m_tabs, waiting](QWidget *tool) { tabs->replace(waiting, tool); });
        m_tabs.addQuietly(waiting, kind->icon);
        if (!current || json[u"current"].toBool())
            current = waiting;
    }
    if (!current)
        return;
    m_tabs.showQuietly(current);
    if (expectsTab) {
        QObject::connect(
            &m_desk, &Desk::tabOpened, &m_tabs, [this](const QWidget *tool) { closeLikeOf(tool); },
            Qt::SingleShotConnection);
    }
}

void TabMemory::closeLikeOf(const QWidget *tool)
{
    const auto *restorable = dynamic_cast<const Restorable *>(tool);
    if (!restorable)
        return;
    const SavedTab opened = restorable->saved();
    for (WaitingTab *waiting : m_tabs.findChildren<WaitingTab *>()) {
        if (const SavedTab old = waiting->saved(); old.kind == opened.kind && old.name == opened.name
                                                   && old.namespaceName == opened.namespaceName
                                                   && old.contexts == opened.contexts) {
            waiting->close();
            return;
        }
    }
}

void TabMemory::store() const
{
    QJsonArray stored;
    for (const QWidget *tool : m_tabs.allTools()) {
        const auto *restorable = dynamic_cast<const Restorable *>(tool);
        if (!restorable || stored.size() == maximumTabs)
            continue;
        SavedTab saved = restorable->saved();
        saved.briefName = tabName(*tool);
        QJsonObject json = saved.toJson();
        json.insert(u"current", tool == m_tabs.currentWidget());
        if (SavedTab::fromJson(json))
            stored.append(json);
    }
    if (Settings &settings = m_desk.workspace().settings(); settings.isSound())
        settings.set(u"tabs"_s, stored);
}

void TabMemory::setContextOnShow(const ContextId &id, bool hasLoaded)
{
    if (const std::pair now(id, hasLoaded); std::exchange(m_onShow, now) == now)
        return;
    for (WaitingTab *waiting : m_tabs.findChildren<WaitingTab *>())
        waiting->setContextOnShow(id, hasLoaded);
}

} // namespace Podhatch
