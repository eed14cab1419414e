#pragma once

#include "core/resources/objectwatch.h"
#include "ui/kit/notice.h"

namespace Podhatch {

// Says when the object in a tab has been changed, deleted or replaced by someone else. It never takes the focus.
class ChangeNotice : public Notice
{
    Q_OBJECT

public:
    explicit ChangeNotice(QWidget *parent = nullptr);

    void follow(const ObjectRef &object, const QJsonObject &shown); // Again for each version that the tab shows.
    void setHeld(bool isHeld); // While the tab applies, the change that is seen may be its own.

signals:
    void loadRequested();

private:
    void compare(const QJsonObject &live);

    ObjectWatch *m_watch = nullptr;
    QString m_name;
    QJsonObject m_shown;
    QJsonObject m_reported; // So that a notice which was dismissed returns only with a further change.
    bool m_isHeld = false;
};

} // namespace Podhatch
