#pragma once

#include "core/rollout/timeline.h"

#include <QListView>
#include <QTimer>

namespace Podhatch {

class TimelineModel;

// The entries of a timeline, along a line. The selection and the place on show survive a new set of them.
class TimelineList : public QListView
{
    Q_OBJECT

public:
    explicit TimelineList(QWidget *parent = nullptr);

    void setEntries(const QList<TimelineEntry> &entries);
    std::optional<TimelineEntry> selected() const;
    bool select(const std::function<bool(const TimelineEntry &)> &isWanted); // The first that is.

signals:
    void selectionMoved();

protected:
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    TimelineModel *m_model;
    QTimer m_clock; // For the ages.
};

QString ageSince(const QDateTime &time); // "5m"

} // namespace Podhatch
