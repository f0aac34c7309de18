import numpy as np
from sklearn.linear_model import LogisticRegression


def unpenalised_logistic():
    model = LogisticRegression(fit_intercept=False, solver="newton-cholesky", tol=1e-12)
    # scikit-learn 1.10 replaced C with alpha.
    return model.set_params(**{"alpha": 0} if "alpha" in model.get_params() else {"C": np.inf})
