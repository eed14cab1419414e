#include "ui/views/proxyloginform.h"

#include "ui/kit/widgets.h"

#include <QApplication>
#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>

namespace Podhatch {

ProxyLoginForm::ProxyLoginForm(const Route &route, QWidget *parent)
    : QWidget(parent)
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

    auto *grid = new QGridLayout(this);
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

    // It takes the keyboard, unless the user is typing somewhere else.
    QTimer::singleShot(0, this, [=, this] {
        const QWidget *focused = QApplication::focusWidget();
        if (isVisible() && (!focused || !focused->testAttribute(Qt::WA_InputMethodEnabled)))
            (proxy.hasLogin() ? password : user)->setFocus();
    });
}

} // namespace Podhatch
