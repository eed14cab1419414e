#pragma once

#include "ui/commands/desk.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPushButton;

namespace Podhatch {

class TextLabel;

// Asks what to compare an object with. No context is connected before it is accepted.
class CompareDialog : public QDialog
{
    Q_OBJECT

public:
    // Without a suggestion, it offers the first other context.
    CompareDialog(Workspace &workspace, ObjectRef object, const ContextId &suggested, QWidget *parent);

signals:
    void chosen(const Podhatch::ObjectRef &other);

private:
    QString fault() const; // Empty if the fields name another object.
    void follow();

    const ObjectRef m_object;
    QList<ContextId> m_contexts;
    QComboBox *m_context;
    QLineEdit *m_namespace;
    QLineEdit *m_name;
    TextLabel *m_cause;
    QPushButton *m_accept = nullptr;
};

} // namespace Podhatch
