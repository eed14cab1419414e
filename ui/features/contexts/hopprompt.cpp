#include "ui/features/contexts/hopprompt.h"

#include "core/base/text.h"
#include "ui/kit/keyrules.h"
#include "ui/kit/painting.h"

#include <QApplication>
#include <QDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

HopPrompt::HopPrompt(HopQuestion question)
    : Notice(Form::Banner)
    , m_question(std::move(question))
{
    setObjectName("hopPrompt");
}

QWidget *HopPrompt::put(const HopQuestion &question, QLayout &banners)
{
    auto *prompt = new HopPrompt(question);
    QWidget *modal = QApplication::activeModalWidget();
    if (!modal) {
        banners.addWidget(prompt);
        prompt->ask();
        return prompt;
    }
    auto *dialog = new QDialog(modal);
    dialog->setWindowTitle(tr("SSH login"));
    dialog->setMinimumWidth(160 * Metric::step);
    (new QVBoxLayout(dialog))->addWidget(prompt);
    const auto decline = [id = question.id] { emit HopQuestions::instance().declined(id); };
    connect(dialog, &QDialog::rejected, decline);
    connect(modal, &QObject::destroyed, dialog, decline); // Nobody could answer any more.
    prompt->ask();
    dialog->open();
    return dialog;
}

void HopPrompt::ask()
{
    using Kind = HopQuestion::Kind;
    const QString hop = printable(m_question.hop);
    const bool mayTakeFocus = !isTypingOutside(*this);
    QWidget *first = nullptr;
    if (m_question.kind == Kind::HostKey) {
        // Its last line is the question, in the words of a terminal.
        present("warning", Tone::Warning, tr("%1 has a host key that is new to you").arg(hop),
                m_question.text.section(u'\n', 0, -2),
                tr("Compare the fingerprint with one from the administrator. ssh remembers a key that you trust."));
    } else {
        present("lock", Tone::Accent, tr("Logging in to %1").arg(hop), m_question.text);
    }
    if (m_question.kind == Kind::Secret)
        first = addField();
    else if (m_question.kind != Kind::Request)
        addButton(m_question.kind == Kind::HostKey ? tr("Trust this key") : tr("Yes"), "hopYesButton",
                  [this] { answer(u"yes"_s); });
    QPushButton *cancel = addButton(tr("Cancel"), "dismissButton", [this] {
        hide();
        emit HopQuestions::instance().declined(m_question.id);
    });
    makePrimary(*cancel, false);
    // A stray Enter must not trust a key.
    if (mayTakeFocus && m_question.kind != Kind::Request)
        (first ? first : cancel)->setFocus();
}

QWidget *HopPrompt::addField()
{
    auto *field = new QLineEdit;
    field->setObjectName("hopAnswer");
    field->setEchoMode(QLineEdit::Password);
    field->setAccessibleName(m_question.text);
    setExtra(field);
    QPushButton *submit = addButton(tr("Log in"), "hopAnswerButton", [this, field] { answer(field->text()); });
    // A stray Enter must not cost one of the account's few attempts.
    submit->setEnabled(false);
    connect(field, &QLineEdit::textChanged, submit,
            [submit](const QString &text) { submit->setEnabled(!text.isEmpty()); });
    connect(field, &QLineEdit::returnPressed, submit, &QPushButton::click);
    return field;
}

// A dialog around the prompt must not take Enter for a button of its own choice.
void HopPrompt::keyPressEvent(QKeyEvent *event)
{
    event->setAccepted(event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter);
}

void HopPrompt::answer(const QString &text)
{
    hide();
    emit HopQuestions::instance().answered(m_question.id, text);
}

} // namespace Podhatch
