#pragma once

#include "core/cluster/guard.h"

#include <QDialog>

class QFormLayout;
class QLineEdit;
class QListWidget;

namespace Podhatch {

class Notice;
class TextLabel;

// Asks before something destructive. In a production context the user must type the context's name.
class ConfirmDialog : public QDialog
{
    Q_OBJECT

public:
    using Work = std::function<Job<Done> *(const Consent &, QObject *owner)>;

    ConfirmDialog(const ClusterPtr &cluster, const QString &question, const QString &consequence,
                  const QString &buttonText, QWidget *parent);

    void markDestructive(); // What it confirms cannot be undone.
    void setConsequence(const QString &text);
    void setNames(const QStringList &names);                  // Of everything that it will change.
    void markRefused(qsizetype index, const QString &reason); // One of those names.
    void addField(const QString &label, QWidget *field);
    // The dialog stays open while the work runs, and shows its failure.
    void onConfirmed(Work work) { m_work = std::move(work); }
    void showError(const Error &error);
    void refuse(const Error &error); // It cannot be confirmed.

private:
    Consent consent() const;
    void followMarks();
    void updateButton();

    ClusterPtr m_cluster;
    Work m_work;
    QString m_wantedName;
    Notice *m_notice;
    TextLabel *m_consequence;
    QFormLayout *m_fields;
    QListWidget *m_names;
    TextLabel *m_production;
    QLineEdit *m_name;
    QPushButton *m_confirm;
    std::optional<Error> m_refusal;
    bool m_isReadOnly = false;
    bool m_isWorking = false;
};

// For work that has asked its own question already. It opens a dialog only where the guard wants the context's name,
// and calls nothing if the user cancels that. The dialog lists the `names`.
void askPermit(const ClusterPtr &cluster, Risk risk, const QString &buttonText, QWidget *parent,
               const std::function<void(const Result<Permit> &)> &proceed, const QStringList &names = {});

} // namespace Podhatch
