#pragma once

#include "core/route/route.h"

#include <QWidget>

namespace Podhatch {

// Asks in place for the login that a route's proxy wants.
class ProxyLoginForm : public QWidget
{
    Q_OBJECT

public:
    explicit ProxyLoginForm(const Route &route, QWidget *parent = nullptr);

signals:
    // `saveAs` names a new profile, if the route has none and the user wants one.
    void submitted(const Podhatch::RoutePolicy::Login &login, const QString &saveAs);
};

} // namespace Podhatch
