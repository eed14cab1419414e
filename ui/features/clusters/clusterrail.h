#pragma once

#include "core/resources/tablewatch.h"
#include "ui/commands/desk.h"

#include <QListView>

namespace Podhatch {

// Every context, one click apart, with how its connection stands. Its height depends only on how many there are. If
// they do not all fit, the connected ones gather at the top, though never while the pointer is over them.
class ClusterRail : public QListView
{
    Q_OBJECT

public:
    explicit ClusterRail(Desk &desk, QWidget *parent = nullptr);

    // A companion is connected for another context's table, and is disconnected there.
    void setConnections(const QHash<ContextId, WatchState> &open, const QHash<ContextId, WatchState> &companions,
                        const ContextId &onShow);
    // The keys of the contexts that were open in the last run. Each waits until it is connected or disconnected.
    void setWaiting(const QStringList &keys);
    QStringList waiting() const;

signals:
    void chosen(const Podhatch::ContextId &id);
    void disconnectRequested(const Podhatch::ContextId &id);

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    class Model;
    class Look;

    void fill();
    void gather();
    void choose(const QModelIndex &index);

    Desk &m_desk;
    Model *m_model;
};

// The context's name, with its file if another context has that name too. `contexts` are sorted by name.
QString distinctName(const QList<Context> &contexts, qsizetype index);
QString connectionWord(const WatchState &state); // "live", "reconnecting"

} // namespace Podhatch
