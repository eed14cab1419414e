#pragma once

#include "core/kinds/objectreport.h"
#include "core/kinds/page/related.h"
#include "core/resources/resourcemodel.h"

namespace Podhatch {

// Keeps the page of one object current: it fetches the object, and whatever the page then asks for.
class PageLoader : public QObject
{
    Q_OBJECT

public:
    PageLoader(ObjectRef object, const ResourceKinds &kinds, const QSet<QString> &opened, QObject *parent = nullptr);

    const ObjectRef &object() const { return m_object; }
    QJsonObject json() const { return m_json && *m_json ? **m_json : QJsonObject(); }
    // The first one waits a moment for the lookups, so that the page does not build up piece by piece.
    const std::optional<ObjectReport> &report() const { return m_report; }
    const QSet<QString> &opened() const { return m_related.opened; }

    void noteChange(); // The object has changed.
    void retry();      // Asks everything again, even what was denied.
    void toggle(const QString &fold);
    void setKinds(const ResourceKinds &kinds);
    void setPaused(bool isPaused); // While nobody sees the page.

signals:
    void changed();

private:
    using Filter = std::function<bool(const Lookup &, const Result<Found> &)>;

    void fetch();
    void watchEvents();
    void askAgain(const Filter &isWanted);
    void ask(const QString &key, const Lookup &lookup);
    void rebuild();
    int pollInterval() const;

    const ObjectRef m_object;
    std::optional<Result<QJsonObject>> m_json;
    Related m_related;
    std::optional<ObjectReport> m_report;
    QPointer<QObject> m_fetch;
    QHash<QString, QObject *> m_running;
    ResourceModel m_events; // Only to hear when there is a new one.
    QList<ResourceQuery> m_eventQueries;
    QTimer m_fetchTimer;
    QTimer m_pollTimer;
    QTimer m_eventTimer;
    QTimer m_rebuildTimer;
    QTimer m_graceTimer;
    bool m_isPaused = false;
};

} // namespace Podhatch
