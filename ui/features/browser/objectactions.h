#pragma once

#include "ui/commands/toolrequest.h"

#include <QObject>

class QAction;

namespace Podhatch {

class ResourceBrowser;

// What can be done with the selected rows.
class ObjectActions : public QObject
{
    Q_OBJECT

public:
    // The keys work while `scope` is on screen.
    ObjectActions(ResourceBrowser &browser, QWidget *scope);

    void update(const ResourceKind &kind);
    void setKeysReachWindow(bool reach); // Otherwise, they work only inside `scope`.
    QList<QAction *> all() const;
    QList<QAction *> forButtons() const;

signals:
    void chosen(Podhatch::Tool tool);
    void podsRequested();
    void ownerRequested();

private:
    struct Entry
    {
        QAction *action;
        bool (*suits)(const ResourceKind &);
        bool takesSeveral;
    };

    ResourceBrowser &m_browser;
    QList<Entry> m_entries;
    QList<QAction *> m_buttons;
    QList<QAction *> m_windowWide;
};

} // namespace Podhatch
