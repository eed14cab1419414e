#include "ui/features/clusters/namespacechooser.h"

#include "ui/kit/widgets.h"

#include <QCompleter>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QListWidget>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

NamespaceChooser::NamespaceChooser(QWidget *parent)
    : CaptionedChooser(tr("Namespace"), parent)
{
    setObjectName("namespaceChooser");
    setAccessibleName(tr("Namespace"));
    setToolTip(accessibleName());
    setEditable(true);
    setInsertPolicy(NoInsert);
    completer()->setCompletionMode(QCompleter::PopupCompletion);
    completer()->setFilterMode(Qt::MatchContains);
    connect(this, &QComboBox::activated, this, &NamespaceChooser::takeText);
    connect(lineEdit(), &QLineEdit::editingFinished, this, &NamespaceChooser::takeText);
}

void NamespaceChooser::setNamespaces(const QStringList &known, const QStringList &current)
{
    const bool hasMoved = std::exchange(m_current, current) != current;
    if (std::exchange(m_known, known) == known && !hasMoved && count() > 0)
        return;
    const QString typed = lineEdit()->isModified() && !hasMoved ? currentText() : QString();
    clear();
    addItems(QStringList{tr("All namespaces")} + known);
    if (known.size() > 1)
        insertItem(1, tr("Several…"));
    view()->setMinimumWidth(fontMetrics().averageCharWidth() * 34);
    showCurrent();
    if (!typed.isEmpty()) {
        setEditText(typed);
        lineEdit()->setModified(true);
    }
}

void NamespaceChooser::showCurrent()
{
    const QString text = m_current.isEmpty() ? itemText(0) : m_current.join(", "_L1);
    setCurrentIndex(findText(text));
    setEditText(text);
    lineEdit()->setCursorPosition(0);
    fit();
}

void NamespaceChooser::takeText()
{
    const QString text = currentText().trimmed();
    QStringList names =
        text == itemText(0) ? QStringList() : QString(text).replace(u',', u' ').split(u' ', Qt::SkipEmptyParts);
    names.removeDuplicates();
    showCurrent();
    if (text == tr("Several…"))
        askForSeveral();
    else if (!text.isEmpty() && names != m_current)
        emit chosen(names);
}

void NamespaceChooser::askForSeveral()
{
    auto *dialog = new QDialog(window());
    dialog->setWindowTitle(tr("Namespaces"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->resize(340, 420);
    QLineEdit *filter = filterField(tr("Filter"), "namespaceFilter");
    auto *list = new QListWidget;
    list->setObjectName("namespaceList");
    list->setAccessibleName(tr("Namespaces"));
    for (const QString &name : std::as_const(m_known))
        (new QListWidgetItem(name, list))->setCheckState(m_current.contains(name) ? Qt::Checked : Qt::Unchecked);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto *layout = new QVBoxLayout(dialog);
    for (QWidget *part : std::initializer_list<QWidget *>{filter, list, buttons})
        layout->addWidget(part);
    connect(filter, &QLineEdit::textChanged, list, [list](const QString &text) {
        for (int row = 0; row < list->count(); ++row)
            list->setRowHidden(row, !list->item(row)->text().contains(text, Qt::CaseInsensitive));
    });
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, dialog, list] {
        QStringList names;
        for (int row = 0; row < list->count(); ++row) {
            if (list->item(row)->checkState() == Qt::Checked)
                names.append(list->item(row)->text());
        }
        dialog->accept();
        emit chosen(names);
    });
    dialog->open();
}

} // namespace Podhatch
