#pragma once

#include "core/terminal/shellsession.h"
#include "ui/commands/confirmdialog.h"

namespace Podhatch {

class Desk;
struct Subject;

// Asks before a helper pod is made, and then opens a terminal in it. It stays open while the pod starts, so that a
// failure shows beside the fields that can put it right. Closing it meanwhile deletes the pod.
class LeaseDialog : public ConfirmDialog
{
    Q_OBJECT

public:
    LeaseDialog(Desk &desk, const Subject &subject, const QString &question, const QString &buttonText);

protected:
    virtual ShellLaunch launchWith(const Permit &permit) = 0; // It must have a place.
    virtual void noteOutcome(const Result<LeasePtr> &lease) = 0;

    QString debugImage() const; // The one that the user has last chosen.
    QLineEdit *addTextField(const QString &label, const char *objectName, const QString &text);

    Desk &m_desk;
    const ClusterPtr m_cluster;

private:
    Job<Done> *acquire(const Consent &consent);

    QList<QLineEdit *> m_textFields;
    ShellLaunch m_launch;
};

} // namespace Podhatch
