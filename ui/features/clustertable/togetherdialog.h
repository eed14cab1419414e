#pragma once

#include "ui/features/clustertable/together.h"

#include <QDialog>

class QListWidget;
class QPushButton;

namespace Podhatch {

class TextLabel;

// A check box for each context. None of them is connected before the dialog is accepted.
class TogetherDialog : public QDialog
{
    Q_OBJECT

public:
    TogetherDialog(Workspace &workspace, Together &together, QWidget *parent);

private:
    void fill(Workspace &workspace, const Together &together);
    QList<ContextId> checked() const;
    void follow();

    QList<ContextId> m_contexts; // One for each row.
    QListWidget *m_list;
    TextLabel *m_note;
    QPushButton *m_accept = nullptr;
};

} // namespace Podhatch
