#pragma once

#include "core/operations/changeeach.h"

#include <QDialog>

class QFormLayout;
class QLineEdit;
class QListWidget;
class QListWidgetItem;

namespace Podhatch {

class Notice;
class TextLabel;

// Asks before something destructive. The user must type the name of each production context.
class ConfirmDialog : public QDialog
{
    Q_OBJECT

public:
    using Work = std::function<Job<Done> *(const Consent &, QObject *owner)>;

    ConfirmDialog(const QList<ClusterPtr> &clusters, const QString &question, const QString &buttonText,
                  QWidget *parent);

    void markDestructive(); // What it confirms cannot be undone.
    void setConsequence(const QString &text);
    void setNames(const QStringList &names);                  // Of everything that it will change.
    void setObjects(const QList<ObjectRef> &objects);         // The same, with their contexts if there are several.
    void markRefused(qsizetype index, const QString &reason); // One of those names.
    void addField(const QString &label, QWidget *field);
    void addPanel(QWidget *panel); // Over the full width. It leaves the focus and the default button alone.
    void setReady(bool isReady);   // While it is not, it cannot be confirmed.
    // The dialog stays open while the work runs, and shows its failure.
    void onConfirmed(Work work) { m_work = std::move(work); }
    // The dialog then stays open after its work. If something has failed, confirming again is a second try.
    void showResults(const ChangeResults &results);
    void showProgress(const QString &text); // Of work that takes a while.
    void showError(const Error &error);
    void refuse(const Error &error); // It cannot be confirmed.

private:
    struct Gate
    {
        ClusterPtr cluster;
        TextLabel *warning;
        QLineEdit *name;
    };

    void addGate(const ClusterPtr &cluster);
    QString nameOf(const ObjectRef &object) const;
    void fitList();
    void startWork();
    void followMarks();
    void updateButton();

    QList<Gate> m_gates;
    Work m_work;
    Notice *m_notice;
    TextLabel *m_heading;
    TextLabel *m_consequence;
    QFormLayout *m_fields;
    QListWidget *m_names;
    QList<QListWidgetItem *> m_items; // In the order of the names, whatever the list's.
    QPushButton *m_confirm;
    QPushButton *m_cancel;
    std::optional<Error> m_refusal;
    bool m_isReadOnly = false;
    bool m_isReady = true;
    bool m_isWorking = false;
    bool m_showsResults = false;
    bool m_isFinished = false;
};

// For work that has asked its own question already. It opens a dialog only where the guard wants the context's name,
// and calls nothing if the user cancels that. The dialog lists the `names`.
void askPermit(const ClusterPtr &cluster, Risk risk, const QString &buttonText, QWidget *parent,
               const std::function<void(const Result<Permit> &)> &proceed, const QStringList &names = {});

} // namespace Podhatch
