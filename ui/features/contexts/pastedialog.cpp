#include "ui/features/contexts/pastedialog.h"

#include "core/config/addedkubeconfig.h"
#include "core/threads/threads.h"
#include "ui/kit/widgets.h"

#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace Podhatch {

PasteDialog::PasteDialog(QString settingsFolder, QWidget *parent)
    : QDialog(parent)
    , m_settingsFolder(std::move(settingsFolder))
    , m_text(new QPlainTextEdit)
    , m_problem((new TextLabel({}, Tone::Bad))->paragraph()->atMost(4))
{
    setObjectName("pasteDialog");
    setWindowTitle(tr("Paste a kubeconfig"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(640, 460);
    m_text->setObjectName("pastedKubeConfig");
    m_text->setAccessibleName(tr("The text of the kubeconfig"));
    m_text->setPlaceholderText(tr("Paste the whole file here"));
    m_text->setFont(fixedFont());
    m_text->setTabChangesFocus(true);
    m_problem->setObjectName("pasteProblem");
    m_problem->hide();
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_add = buttons->addButton(tr("Add"), QDialogButtonBox::AcceptRole);
    m_add->setObjectName("addPastedButton");
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(
        (new TextLabel(tr("Podhatch keeps it in a file that only you can read. Before it connects, it shows "
                          "you what the kubeconfig would contact and run."),
                       Tone::Muted))
            ->paragraph());
    layout->addWidget(m_text, 1);
    layout->addWidget(m_problem);
    layout->addWidget(buttons);
    m_add->setDefault(true);
    m_text->setFocus();
    connect(buttons, &QDialogButtonBox::accepted, this, &PasteDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &PasteDialog::reject);
    connect(m_text, &QPlainTextEdit::textChanged, this, &PasteDialog::updateButton);
    updateButton();
}

void PasteDialog::accept()
{
    m_isStoring = true;
    updateButton();
    runOnWorker<QString>(this, [text = m_text->toPlainText(), folder = m_settingsFolder](Worker &) {
        return storePastedKubeConfig(text, folder);
    })->then([this](const Result<QString> &path) {
        m_isStoring = false;
        if (path) {
            emit stored(*path);
            QDialog::accept();
            return;
        }
        m_problem->setText(path.error().text());
        m_problem->show();
        m_text->setFocus();
        updateButton();
    });
}

// Leaving now would leave a file with credentials that no list names.
void PasteDialog::reject()
{
    if (!m_isStoring)
        QDialog::reject();
}

void PasteDialog::updateButton()
{
    m_add->setEnabled(!m_isStoring && !m_text->document()->isEmpty());
}

} // namespace Podhatch
