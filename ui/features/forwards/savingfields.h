#pragma once

#include "core/forward/savedforward.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;

namespace Podhatch {

QLineEdit *localPortField();

// The rows of a form that say how a forward is kept: its name, its group, and whether it starts with the window.
class SavingFields : public QObject
{
    Q_OBJECT

public:
    SavingFields(const SavedForward &forward, const QStringList &groups, QFormLayout &form);

    SavedForward appliedTo(SavedForward forward) const;
    void proposeName(const QString &name); // Unless the user has typed one.
    void setVisible(bool isVisible);

signals:
    void changed();

private:
    QFormLayout &m_form;
    QLineEdit *m_name;
    QComboBox *m_group;
    QCheckBox *m_starts;
};

} // namespace Podhatch
