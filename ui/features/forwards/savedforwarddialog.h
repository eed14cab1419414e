#pragma once

#include "core/forward/savedforward.h"

#include <QDialog>

class QComboBox;
class QLineEdit;

namespace Podhatch {

class SavingFields;
class TextLabel;

// Edits a saved forward, or saves one that runs.
class SavedForwardDialog : public QDialog
{
    Q_OBJECT

public:
    SavedForwardDialog(const SavedForward &forward, const QList<Context> &contexts, const QStringList &groups,
                       QWidget *parent);

    void proposeLastingTarget(const ObjectRef &object);

signals:
    void saved(const Podhatch::SavedForward &forward, bool leadsAsProposed);

private:
    void fillContexts(const QList<Context> &contexts);
    void showTarget();
    SavedForward entered() const;
    void check();

    SavedForward m_proposed;
    QList<ContextId> m_contexts;
    QList<ResourceKind> m_kinds;
    SavingFields *m_saving = nullptr;
    QComboBox *m_context;
    QLineEdit *m_namespace;
    QComboBox *m_kind;
    QLineEdit *m_object;
    QLineEdit *m_port;
    QLineEdit *m_localPort;
    TextLabel *m_complaint;
    QPushButton *m_save = nullptr;
    QPointer<QObject> m_lookup;
};

} // namespace Podhatch
