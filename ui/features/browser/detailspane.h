#pragma once

#include "core/kinds/objectreport.h"
#include "core/resources/resourcemodel.h"
#include "ui/commands/desk.h"

#include <QTextBrowser>

namespace Podhatch {

// The selected object in words, with its events as they happen.
class DetailsPane : public QTextBrowser
{
    Q_OBJECT

public:
    explicit DetailsPane(Desk &desk, QWidget *parent = nullptr);

    // It is fetched again when the revision changes.
    void showObject(const ClusterPtr &cluster, const ObjectRef &object, size_t revision);
    void showNothing(const QString &reason);

signals:
    void podsRequested(const Podhatch::ObjectRef &object);
    void ownerRequested(const Podhatch::ObjectRef &object);

protected:
    void changeEvent(QEvent *event) override;

private:
    void fetch();
    void watchEvents(const QJsonObject &json);
    void render();
    QString link(const QString &text, std::function<void()> action);
    QString commandLink(const QString &text, const char *id, const Subject &subject);
    QString headHtml(Health health);
    QString reportHtml(const ObjectReport &report);
    QString eventsHtml() const;

    Desk &m_desk;
    ClusterPtr m_cluster;
    ObjectRef m_object;
    size_t m_revision = 0;
    std::optional<Result<QJsonObject>> m_json;
    QString m_reason;
    ResourceModel m_events;
    QList<ResourceQuery> m_eventQueries;
    QPointer<QObject> m_fetch;
    QTimer m_fetchTimer;
    QTimer m_clock;
    QString m_html;
    QList<std::function<void()>> m_links;
};

} // namespace Podhatch
