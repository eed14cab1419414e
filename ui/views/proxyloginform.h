#pragma once

#include "core/route/route.h"

#include <QWidget>

class QPushButton;

namespace Podhatch {

// Asks in place for the login that a route's proxy wants. It takes the focus, unless the user is typing elsewhere. Then
// it shows a button in place of its fields, so that nobody types a password in the belief that it has the focus.
class ProxyLoginForm : public QWidget
{
    Q_OBJECT

public:
    explicit ProxyLoginForm(const Route &route, QWidget *parent = nullptr);

signals:
    // `saveAs` names a new profile, if the route has none and the user wants one.
    void submitted(const Podhatch::RoutePolicy::Login &login, const QString &saveAs);

protected:
    void showEvent(QShowEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void setOpen(bool isOpen);

    QWidget *m_fields;
    QPushButton *m_opener;
};

} // namespace Podhatch
