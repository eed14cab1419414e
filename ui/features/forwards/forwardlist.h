#pragma once

#include "core/forward/savedforward.h"

#include <QTimer>

namespace Podhatch {

class Desk;

// A window's port-forwards in all contexts: those that run, and those that are saved.
class ForwardList : public QObject
{
    Q_OBJECT

public:
    struct Entry
    {
        bool hasTrouble() const;

        SavedForward forward; // Only its id if it cannot be read.
        bool isSaved = false;
        bool isWanted = false; // It runs, or waits for its context.
        std::optional<Error> unreadable = {};
        std::optional<Error> noContext = {};
        QPointer<PortForward> running = {};
        QPointer<QObject> holder = {}; // What it runs for: its row under Activity, or else itself.
    };

    enum class Row { None, UnderActivity };

    // The first call starts the forwards that start with the window, as soon as the kubeconfigs have been read.
    static ForwardList &of(Desk &desk);

    const QMap<QString, Entry> &entries() const { return m_entries; } // By id.
    QStringList groups() const;
    int runningCount() const;

    void startUnsaved(const ForwardRequest &request);
    void saveAndStart(const SavedForward &forward, const ClusterPtr &cluster); // Unsaved, if it cannot be saved.
    void start(const QString &id, Row row = Row::None);                        // One that has given up tries again.
    void stop(const QString &id);
    void remove(const QString &id);
    // One that runs starts again if it now leads elsewhere, unless it is told to carry on.
    void save(const SavedForward &forward, bool carriesOn = false);
    void edit(const QString &id, QWidget *window); // In a dialog, which saves it.

signals:
    void changed();

private:
    explicit ForwardList(Desk &desk);

    void readSettings();
    void followContexts(Row row = Row::None);
    void launch(Entry &entry, const ForwardRequest &request, Row row);
    void halt(Entry &entry);
    void reportTrouble();

    Desk &m_desk;
    QMap<QString, Entry> m_entries;
    QTimer m_announcement;
    QStringList m_troubled; // The names that were last reported.
    QPointer<QObject> m_troubleRow;
};

} // namespace Podhatch
