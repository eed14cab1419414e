#pragma once

#include "core/leasedfiles/leasedfilesystem.h"

#include <QWidget>

class QToolButton;

namespace Podhatch {

class Desk;
class HelperOffer;
class IconLabel;
class TextLabel;

// The line above the files of a claim or a node: whether they may be changed, and through which pod they are reached.
// It also asks before a helper pod is started. For any other place it is hidden.
class LeaseBar : public QWidget
{
    Q_OBJECT

public:
    explicit LeaseBar(Desk &desk, QWidget *parent = nullptr);

    void setSystem(const FileSystemPtr &system);
    // Shows the error together with the offer of a helper pod, if that is its remedy.
    bool offerHelperFor(const Error &error);
    // Nothing is broken then: the user has yet to allow a helper pod.
    static bool awaitsLeave(const FileSystemPtr &system, const Error &error);
    QString status() const; // What the search for a pod is doing, or what it has found.

signals:
    void statusChanged();
    void termsChanged(); // The pane should connect anew.

private:
    void releaseFocus();
    void showState();

    Desk &m_desk;
    FileSystemPtr m_system;
    QObject *m_connections = nullptr;
    bool m_hasWorked = false; // On the present terms.
    bool m_hadLease = false;
    IconLabel *m_icon;
    TextLabel *m_access;
    TextLabel *m_status;
    QToolButton *m_helperButton;
    QToolButton *m_writeButton;
    QToolButton *m_lockButton;
    HelperOffer *m_offer;
};

} // namespace Podhatch
