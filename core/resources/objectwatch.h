#pragma once

#include "core/cluster/objectref.h"
#include "core/resources/resourcemodel.h"

#include <QTimer>

namespace Podhatch {

// Follows whatever object has one name. If the role or the kind allows no watch, it asks now and then instead.
class ObjectWatch : public QObject
{
    Q_OBJECT

public:
    explicit ObjectWatch(ObjectRef object, QObject *parent = nullptr);

    void lookAgain(); // An answer on its way is dropped, as it may be older than what the caller knows.

signals:
    // Once at first, and then after changes; several may come as one. Empty if there is no such object.
    void seen(const QJsonObject &json);

private:
    void followRow();
    void lookWithin(std::chrono::milliseconds time);
    void look();
    bool isRefused() const;

    const ObjectRef m_object;
    ResourceModel m_row;
    std::optional<size_t> m_revision;
    QTimer m_timer;
    QPointer<QObject> m_fetch;
};

} // namespace Podhatch
