#include "ui/views/proxyloginform.h"

#include "ui/kit/keyrules.h"
#include "ui/kit/notice.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>

namespace Podhatch {

ProxyLoginForm::ProxyLoginForm(const Route &route, QWidget *parent)
    : QWidget(parent)
    , m_fields(new QWidget)
    , m_opener(new QPushButton(tr("Enter the proxy password…")))
{
    const ProxyServer proxy = route.lastHop().server;
    auto *user = new QLineEdit(proxy.user);
    user->setObjectName("loginUser");
    user->setPlaceholderText(tr("User"));
    user->setAccessibleName(tr("Proxy user"));
    auto *password = new QLineEdit;
    password->setObjectName("loginPassword");
    password->setPlaceholderText(tr("Password"));
    password->setAccessibleName(tr("Proxy password"));
    password->setEchoMode(QLineEdit::Password);
    auto *submit = new QPushButton(tr("Log in"));
    submit->setObjectName("loginButton");
    submit->setEnabled(false);
    auto *save = new QCheckBox(
        withoutMnemonics(tr("Save as the profile \"%1\" and use it for this context").arg(proxy.address.host)));
    save->setObjectName("loginSave");

    auto *grid = new QGridLayout(m_fields);
    grid->setContentsMargins(0, 4, 0, 0);
    grid->addWidget(user, 0, 0);
    grid->addWidget(password, 0, 1);
    grid->addWidget(submit, 0, 2);
    grid->addWidget(save, 1, 0, 1, 3);
    if (!route.profileId.isEmpty())
        save->hide();

    // A stray Enter must not cost one of the account's few attempts.
    const auto update = [=] { submit->setEnabled(!user->text().isEmpty() && !password->text().isEmpty()); };
    connect(user, &QLineEdit::textChanged, this, update);
    connect(password, &QLineEdit::textChanged, this, update);
    connect(user, &QLineEdit::returnPressed, password, qOverload<>(&QWidget::setFocus));
    connect(password, &QLineEdit::returnPressed, submit, &QPushButton::click);
    connect(submit, &QPushButton::clicked, this, [=, this] {
        emit submitted({user->text(), password->text()}, save->isChecked() ? proxy.address.host : QString());
    });

    m_fields->setFocusProxy(proxy.hasLogin() ? password : user);
    m_opener->setObjectName("loginOpenButton");
    for (QPushButton *button : {submit, m_opener})
        makePrimary(*button);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_fields);
    layout->addWidget(m_opener, 0, Qt::AlignLeft);
    m_opener->hide();
    connect(m_opener, &QPushButton::clicked, this, [this] { setOpen(true); });
}

// Later, since a tab that comes to the front sets the focus after it has shown its parts.
void ProxyLoginForm::showEvent(QShowEvent *event)
{
    if (event->spontaneous())
        return;
    QTimer::singleShot(0, this, [this] {
        const QWidget *prompt = this;
        while (!qobject_cast<const Notice *>(prompt) && prompt->parentWidget())
            prompt = prompt->parentWidget();
        if (isVisible())
            setOpen(!isTypingOutside(*prompt));
    });
}

// A dialog around the form must not take Enter for its own default button.
void ProxyLoginForm::keyPressEvent(QKeyEvent *event)
{
    event->setAccepted(event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter);
}

void ProxyLoginForm::setOpen(bool isOpen)
{
    m_fields->setVisible(isOpen);
    if (isOpen)
        m_fields->setFocus();
    m_opener->setHidden(isOpen);
}

} // namespace Podhatch
