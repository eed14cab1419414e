#pragma once

#include "core/logs/logfeeds.h"

#include <QWidget>

class QBoxLayout;
class QToolButton;

namespace Podhatch {

class LogClusterChip;
class Workspace;

// Names the clusters of a log, each with its colour and its state. It shows only if there are several.
class LogClusterBar : public QWidget
{
    Q_OBJECT

public:
    explicit LogClusterBar(QWidget *parent = nullptr);

    void setParts(const QList<LogFeeds::Part> &parts, Workspace &workspace);

signals:
    void explanationWanted();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QBoxLayout *m_layout;
    QToolButton *m_why;
    QList<LogClusterChip *> m_chips;
};

QString wordForLog(WatchState::Phase phase);

} // namespace Podhatch
