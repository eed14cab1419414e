#pragma once

#include "ui/views/tablecolumns.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QListWidget;
class QSpinBox;

namespace Podhatch {

class TextLabel;

// Chooses, orders, sizes and adds the columns of a table. Each change shows at once.
class ColumnsDialog : public QDialog
{
    Q_OBJECT

public:
    ColumnsDialog(TableColumns &columns, ResourceKind kind, QWidget *parent);

private:
    QLayout *buildList();
    QLayout *buildAdder();
    void fill();
    QString currentId() const;
    void showCurrent();
    void moveCurrent(int by);
    void storeOrder();
    void storeWidth(int width);
    void add();
    void refuse(const QString &cause);

    TableColumns &m_columns;
    const ResourceKind m_kind;
    QString m_wanted; // The column to make current once the table has it.
    QListWidget *m_list;
    QSpinBox *m_width;
    QPushButton *m_remove;
    QComboBox *m_source;
    QLineEdit *m_expression;
    QLineEdit *m_title;
    QPushButton *m_add;
    TextLabel *m_cause;
};

} // namespace Podhatch
