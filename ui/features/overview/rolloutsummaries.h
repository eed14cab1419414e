#pragma once

#include "core/problems/survey.h"

namespace Podhatch {

// What each recent rollout changed. A survey knows only its number, so the history is fetched, once for each.
class RolloutSummaries : public QObject
{
    Q_OBJECT

public:
    QString of(const Survey::Change &change) const; // "image 4.1 → 4.2". Empty if it is not known.
    void want(const QList<Survey::Change> &changes);
    void stop();

signals:
    void changed();

private:
    void fetchNext();

    QList<Survey::Change> m_wanted;
    QHash<QString, QString> m_known;
    QPointer<QObject> m_fetch; // One at a time, so that they never crowd out what matters more.
};

QString keyOf(const Survey::Change &change);

} // namespace Podhatch
